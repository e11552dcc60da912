"""`driftlands balance`: the real rules, played by bots over many seeds, with no sockets or waiting.

plan       what is asked for
bot_world  one world and its bots, on a made-up clock
evenings   a seed played from an empty world
fight      a seed of one staged fight
workers    a process for each core
batch      all the seeds, and their CSVs
findings   their figures as medians, and against another config's
"""
