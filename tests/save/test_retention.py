from driftlands.save.retention import Archive, over_budget, surplus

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


def test_an_evening_keeps_its_last_hour_in_minutes_and_the_rest_in_hours():
    kept = [archive.utc for archive in shelve([], range(0, 4 * HOUR, 180), "play")]
    assert kept == [0, HOUR, 2 * HOUR, *range(3 * HOUR, 4 * HOUR, 180)]


def test_a_shelf_over_its_bytes_keeps_its_span_its_newest_and_what_someone_asked_for():
    shelf = shelve(shelve([], range(0, 30 * DAY, HOUR), "play"), [30 * DAY], "named-boss")
    shelf = shelve(shelf, range(30 * DAY + 1, 30 * DAY + HOUR, 180), "play")
    sizes = dict.fromkeys(shelf, 10)
    assert over_budget(sizes, max_bytes=10 * len(shelf)) == []
    kept = sorted(sizes.keys() - over_budget(sizes, max_bytes=100))
    assert (len(kept), kept[0], kept[-1]) == (10, shelf[0], shelf[-1])
    assert "named-boss" in [archive.reason for archive in kept]
    assert sum(kept[-1].utc - archive.utc < DAY for archive in kept) >= 5
    assert over_budget(sizes, max_bytes=1) == shelf[:-1]


def test_a_restart_loop_pushes_nothing_out():
    old = shelve([], range(0, 5 * DAY + 1, HOUR), "hourly")
    shelf = shelve(old, range(5 * DAY + 1, 5 * DAY + 500), "start")
    assert shelf[: len(old)] == old
    assert [archive.utc - 5 * DAY for archive in shelf[len(old) :]] == [180, 360, 499]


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
