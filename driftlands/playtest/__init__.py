"""Turns a host's log into CSVs and a report, in constant memory.

    interrupts    what Ctrl-C means at the end of a pipeline
    reader        bytes to lines, and lines to events
    runs          which run a line belongs to, and `run.json`
    tables        the CSVs' columns, and text that stays text
    folder        the output files
    convert       the loop that joins those

    summary       bounded totals and series, for the report
    verdict       those against the thresholds
    plots         those drawn; the only module that needs matplotlib
    report        the page

This file imports nothing, so that the command can take charge of Ctrl-C before the rest loads.
"""
