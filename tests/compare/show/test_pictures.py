import errno
import os
from concurrent.futures import ThreadPoolExecutor
from xml.etree import ElementTree

import pytest
from magicqueens.compare import check, cross_check, show
from magicqueens.models import BadInput, grid_puzzle, magic_square, n_queens
from magicqueens.models.drawing import FAULT, GIVEN
from magicqueens.solvers import solve
from own_puzzles import cube
from PIL import Image, ImageColor, ImageSequence
from support import DURER


def test_pictures_and_notebook_displays(tmp_path):
    show(magic_square(3), tmp_path / "a.svg")
    texts = [e.text for e in ElementTree.parse(tmp_path / "a.svg").iter() if e.tag.endswith("text")]
    assert "".join(texts[:9]) == "816357492"
    show(n_queens(4, regions=["AABB", "AABB", "CCDD", "CCDD"]), tmp_path / "a.png")
    with Image.open(tmp_path / "a.png") as picture:
        assert len(picture.convert("RGB").getcolors(10**6)) > 6
    show(magic_square(3), tmp_path / "a.gif", solver="bachet")
    with Image.open(tmp_path / "a.gif") as animation:
        assert animation.n_frames == 1 + 9 + 4 + 1
        pauses = [frame.info["duration"] for frame in ImageSequence.Iterator(animation)]
        assert pauses == [600] * 14 + [4000]
    assert solve(n_queens(6), all=True)._repr_html_().count("<polygon") == 24
    assert ">16</text>" in check("magic", DURER)._repr_html_()
    assert "<table" in cross_check("magic", sizes=[3], solvers="siamese")._repr_html_()


def test_pictures_from_several_threads_are_those_that_one_thread_draws(tmp_path):
    def picture(name):
        show(magic_square(5), tmp_path / f"{name}.png")
        return (tmp_path / f"{name}.png").read_bytes()

    alone = picture("alone")
    with ThreadPoolExecutor(4) as threads:
        assert set(threads.map(picture, range(8))) == {alone}


def test_an_animation_that_is_out_of_time_leaps_to_its_end_and_says_so(tmp_path):
    shown = show(magic_square(9), tmp_path / "a.gif", solver="siamese", time_limit=1e-9)
    assert (shown.status, shown.notes) == ("solved", ["the animation is cut at the time limit"])
    with Image.open(tmp_path / "a.gif") as animation:
        assert (animation.n_frames, animation.info["duration"]) == (1, 4000)


def test_a_failed_write_leaves_the_old_file_whole(tmp_path, monkeypatch):
    def fail(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    (tmp_path / "a.html").write_text("old")
    monkeypatch.setattr(os, "fsync", fail)
    with pytest.raises(BadInput, match="No space left"):
        show(n_queens(4), tmp_path / "a.html")
    assert {file.name: file.read_text() for file in tmp_path.iterdir()} == {"a.html": "old"}


def test_the_layers_of_a_cube_are_drawn_abreast(tmp_path):
    show(cube(3), tmp_path / "cube.png")
    with Image.open(tmp_path / "cube.png") as picture:
        assert picture.width > 1.5 * picture.height


def test_a_png_has_the_colours_of_the_clues_and_the_conflict_in_their_squares(tmp_path):
    show(magic_square(3, given={(0, 0): 7, (2, 2): 7, (0, 2): 1}), tmp_path / "a.png")
    with Image.open(tmp_path / "a.png") as picture:
        third = picture.width // 3
        corners = {
            (x, y): picture.crop((x * third, y * third, (x + 1) * third, (y + 1) * third))
            for x in (0, 2)
            for y in (0, 2)
        }

    def corners_with(colour):
        rgb = ImageColor.getrgb(colour)
        return {at for at, part in corners.items() if rgb in {c for _, c in part.getcolors(10**6)}}

    assert (corners_with(FAULT), corners_with(GIVEN)) == ({(0, 0), (2, 2)}, {(2, 0)})


def test_marks_are_drawn_as_they_are_written(tmp_path):
    puzzle = grid_puzzle((1, 1), [1], marks={1: r"<$\x$&"})
    show(puzzle, tmp_path / "a.png")  # Matplotlib would take it for a formula, and refuse it
    show(puzzle, tmp_path / "a.svg")
    assert r"<$\x$&" in ElementTree.parse(tmp_path / "a.svg").getroot().itertext()
