@echo off
rem Runs pytest with these arguments. With none, it runs every test and checks coverage.
"%~dp0bootstrap.cmd" test %*
