from driftlands.save.retention import Archive, surplus

HOUR, DAY, WEEK = 3600, 86_400, 7 * 86_400


def shelve(shelf, instants, reason):
    """Archive at each instant, thinning every time, as a host does."""
    for utc in instants:
        shelf = [*shelf, Archive(shelf[-1].counter + 1 if shelf else 1, utc, reason)]
        doomed = surplus(shelf)
        shelf = [archive for archive in shelf if archive not in doomed]
    return shelf


def test_months_of_play_thin_to_hours_then_days_then_weeks():
    end = 28 * WEEK
    kept = {archive.utc for archive in shelve([], range(0, end, HOUR), "hourly")}
    assert kept == {
        *range(end - 24 * HOUR, end, HOUR),
        *range(end - 14 * DAY, end, DAY),
        *range(end - 26 * WEEK, end, WEEK),
    }


def test_a_restart_loop_pushes_nothing_out():
    old = shelve([], range(0, 5 * DAY + 1, HOUR), "hourly")
    shelf = shelve(old, range(5 * DAY + 1, 5 * DAY + 500), "start")
    assert shelf[:-1] == old
    assert shelf[-1].utc == 5 * DAY + 499


def test_routine_archives_never_displace_one_taken_before_a_change():
    shelf = shelve(shelve([], [0], "start"), [1], "reconcile")
    shelf = shelve(shelf, range(2, 40 * WEEK, DAY), "start")
    assert Archive(2, 1, "reconcile") in shelf


def test_several_restores_in_a_row_can_each_be_undone_but_not_without_limit():
    assert [a.utc for a in shelve([], range(50), "restore")] == [0, *range(40, 50)]


def test_years_away_cost_no_more_than_an_hour_away():
    old = shelve([], range(0, 5 * HOUR, HOUR), "hourly")
    assert shelve(old, [3650 * DAY], "start")[:-1] == old


def test_archives_dated_by_a_clock_set_ahead_do_not_crowd_out_newer_ones():
    future = shelve([], range(9000 * DAY, 9002 * DAY, HOUR), "hourly")
    today = range(0, 10 * HOUR, HOUR)
    assert [archive.utc for archive in shelve(future, today, "hourly")[-10:]] == list(today)
