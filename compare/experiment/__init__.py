"""From a plan to its results: run, examine and judge, for solvers and programs alike."""
