from replay.parallel.runs import Run


def test_a_run_passes_over_a_torn_line_and_one_done_twice(tmp_path):
    run, worked = Run(tmp_path, "squares", int), []
    run.finish(lambda item: item**2, range(5), chunk_size=2)
    (file,) = (tmp_path / "runs").iterdir()
    file.write_bytes(file.read_bytes() + b"\n[3,[9,16,25]]\n[9,[81]]\n[6,[36,4")
    assert run.finish(lambda item: worked.append(item) or item**2, range(8)) == [item**2 for item in range(8)]
    assert (worked, len(run.done()), run.finish(abs, range(3))) == ([6, 7], 8, [0, 1, 4])


def test_only_the_latest_runs_are_kept_and_a_run_that_cannot_be_kept_still_finishes(tmp_path):
    for inputs in range(25):
        Run(tmp_path, inputs, int).finish(abs, [-inputs])
    assert (len(list((tmp_path / "runs").iterdir())), Run(tmp_path, 24, int).done()) == (20, [24])
    (tmp_path / "a file").touch()
    assert Run(tmp_path / "a file", 0, int).finish(abs, [-1]) == [1]
