@echo off
rem Runs driftlands with these arguments. With none, it hosts a world.
"%~dp0bootstrap.cmd" run %*
