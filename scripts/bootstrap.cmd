@echo off
rem Finds a Python that is new enough, which is one with tomllib, and hands it bootstrap.py.
setlocal
set "python="
call :try py -3
if not defined python call :try python.exe
rem pyenv-win's python is a script, which comes back only if it is called.
if not defined python call :try call python
if not defined python (
    echo Driftlands needs Python 3.11 or later. Install it, and try again. 1>&2
    exit /b 1
)
rem A call on the same line makes cmd forget a Ctrl-C. Otherwise it would ask whether to end the
rem batch job, and hold a pipeline open meanwhile.
%python% "%~dp0bootstrap.py" %* & call set "status=%%errorlevel%%"
exit /b %status%

:try
%* -c "import tomllib" <nul >nul 2>nul
if %errorlevel%==0 set "python=%*"
exit /b
