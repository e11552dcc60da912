"""Turns a host's log into CSVs and a report, in constant memory.

    interrupts    what Ctrl-C means at the end of a pipeline
    reader        bytes to lines, and lines to events
    merge         several hosts' logs as one
    runs          which run a line belongs to, and `run.json`
    tables        the CSVs' columns, and text that stays text
    folder        the output files
    convert       the loop that joins those

    catalogue     what the run's config has to find and make
    measures      a world's figures: milestones, income, time to kill and so on
    inference     many worlds' figures as medians, and what changed beyond noise
    csv_reader    a folder back to measures
    comparison    two folders on one page

    series        totals and series in bounded memory
    summary       those of the players and the host, and `story` those of the game
    verdict       the summary against the thresholds
    drawing       matplotlib, for `game_plots` and `health_plots`; nothing else needs it
    report        the page, in the frame that `page` gives
    preview       a config's lands and recipes, in the same frame

This file imports nothing, so that the command can take charge of Ctrl-C before the rest loads.
"""
