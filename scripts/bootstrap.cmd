@echo off
rem Finds a Python that is new enough, and hands it bootstrap.py.
setlocal
set "check=import sys; sys.exit(sys.version_info < (3, 11))"
set "python="
python -c "%check%" >nul 2>nul && set "python=python"
py -3 -c "%check%" >nul 2>nul && set "python=py -3"
if not defined python (
    echo Driftlands needs Python 3.11 or later. Install it, and try again. 1>&2
    exit /b 1
)
%python% "%~dp0bootstrap.py" %*
