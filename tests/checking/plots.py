"""Exercises that draw, with right and wrong answers to them."""

from dataclasses import replace

from chesslessons.authoring import Mistake, PlotExercise

GIVEN = "import matplotlib.pyplot as plt\n"
PLAIN = {"given": GIVEN, "hints": ["Look at the picture."]}


def function(head, body):
    return f"def {head}:\n" + "".join(f"    {line}\n" for line in body.split("\n"))


def board(body):
    rows = "rows = [[(x + y) % 2 for x in range(size)] for y in range(size)]"
    return function("draw_board(ax, size)", f"{rows}\n{body}")


def path(body):
    lists = "xs = [x for x, y in points]\nys = [y for x, y in points]"
    return function("draw_path(ax, points)", f"{lists}\n{body}")


def numbers(body):
    loop = "for number, (x, y) in enumerate(points, 1):"
    return function("number(ax, points)", f"{loop}\n    {body}")


def bars(body):
    return function("chart(ax, counts)", f"names, sizes = list(counts), [*counts.values()]\n{body}")


def poster(end):
    return (
        "fig, axes = plt.subplots(2, 2)\n"
        "for number, ax in enumerate(axes.flat):\n"
        "    ax.imshow([[0, 1], [1, 0]])\n"
        "    ax.plot([0, 1], [0, number % 2])\n"
        f"fig.suptitle('Four')\n{end}"
    )


def judge_poster(case, drawing):
    if len(drawing.panels) != 4 or not all(panel.segments for panel in drawing.panels):
        return "The poster needs four panels, each with a line."
    if not drawing.title:
        return "The poster has no title."
    return None if drawing.saved else "The poster is not saved."


POINTS = [([(0, 0), (1, 2), (3, 3)],), ([(2, 1), (4, 2), (6, 3), (5, 5)],)]

BOARD = PlotExercise(
    id="board",
    name="draw_board",
    cases=lambda: [(4,), (3,)],
    starter=function("draw_board(ax, size)", "..."),
    solution=board("ax.imshow(rows, cmap='gray', origin='lower')"),
    **PLAIN,
)
PATH = PlotExercise(
    id="path",
    name="draw_path",
    cases=lambda: POINTS,
    starter=function("draw_path(ax, points)", "...")
    + "\n\nfig, ax = plt.subplots()\ndraw_path(ax, [(0, 0), (1, 2)])\nplt.show()",
    solution=path("ax.plot(xs, ys)"),
    mistakes=[
        Mistake("skips-first", "The first point is left out.", path("ax.plot(xs[1:], ys[1:])"))
    ],
    **PLAIN,
)
NUMBERS = PlotExercise(
    id="numbers",
    name="number",
    cases=lambda: POINTS,
    starter=function("number(ax, points)", "..."),
    solution=numbers("ax.text(x, y, str(number))"),
    **PLAIN,
)
BARS = PlotExercise(
    id="bars",
    name="chart",
    cases=lambda: [({"N": 3, "Q": 5},)],
    starter=function("chart(ax, counts)", "..."),
    solution=bars("ax.bar(names, sizes)\nax.set_title('Moves')"),
    **PLAIN,
)
POSTER = PlotExercise(
    id="poster",
    name="fig",
    starter="fig, axes = plt.subplots(2, 2)\n...",
    solution=poster("fig.savefig('poster.png')\nplt.show()"),
    judge=judge_poster,
    **PLAIN,
)
TOUR = replace(
    PATH,
    mistakes=(),
    solution=path("ax.imshow([[0] * 8] * 8, origin='lower')\nax.plot(xs, ys)"),
)
DOTS = replace(PATH, mistakes=(), solution=path("ax.scatter(xs, ys)"))
BEADS = replace(PATH, mistakes=(), solution=path("ax.plot(xs, ys, 'o-')"))
RING = replace(PATH, mistakes=(), solution=path("ax.plot(xs + xs[:1], ys + ys[:1])"))
FLAG = replace(BOARD, solution=board("ax.imshow([[0, 0, 1], [0, 2, 2]], origin='lower')"))
PAIR = replace(POSTER, judge=None)
BACKDROP = replace(BOARD, exact_axes=True)
EVEN = replace(BOARD, solution=board("ax.imshow([[0, 1], [2, 3]], origin='lower')"))
PLAIN_BARS = replace(BARS, solution=bars("ax.bar(names, sizes)"))
STACK = replace(BARS, solution=bars("ax.bar(names, sizes)\nax.bar(names, 1, bottom=sizes)"))
STAIRS = replace(PATH, mistakes=(), solution=path("ax.step([0, 1], [0, 1])"))

RIGHT_PLOTS = [
    (BOARD, board("ax.imshow(rows[::-1], cmap='copper')\nax.set_title('Mine')\nax.axis('off')")),
    (
        BOARD,
        board("ax.imshow([[9 - 5 * n for n in row] for row in rows], 'Greys', origin='lower')"),
    ),
    (BOARD, board("ax.imshow(rows)\nax.invert_yaxis()\nplt.colorbar(ax.images[0], ax=ax)")),
    (BOARD, board("for n in range(size):\n    ax.imshow(rows[: n + 1], origin='lower')")),
    (FLAG, board("ax.imshow([[5, 1, 1], [5, 5, 3]], cmap='jet')")),
    (PATH, path("ax.plot(xs[::-1], ys[::-1], 'rs--', lw=4)\nax.grid()\nax.axhline(1)\nplt.show()")),
    (PATH, path("for n in range(1, len(xs)):\n    ax.plot(xs[n - 1 : n + 1], ys[n - 1 : n + 1])")),
    (
        PATH,
        path("step = 2 if xs[0] else 1\nax.plot(xs[:3:step] + xs[3:], ys[:3:step] + ys[3:])"),
    ),
    (PATH, path("plt.sca(ax)\nplt.plot(xs, ys)")),
    (TOUR, path("ax.imshow([[1] * 8] * 8)\nax.plot(xs, [7 - y for y in ys])")),
    (DOTS, path("for x, y in points:\n    ax.plot(x, y, '*')")),
    (NUMBERS, numbers("ax.text(x - 0.2, y, number, ha='center', color='red')")),
    (BARS, bars("ax.bar_label(ax.bar([0, 1], sizes, tick_label=names))\nax.set_title('Mine')")),
    (POSTER, poster("plt.savefig('mine.pdf')")),
    (PAIR, poster("fig.savefig('mine.png')")),
    (POSTER, poster("fig.savefig('mine.png')\nax.grid()")),
    (BOARD, board("ax.pcolormesh(rows, cmap='gray')")),
    (FLAG, board("ax.pcolor([[0, 0, 1], [0, 2, 2]])")),
    (EVEN, board("ax.imshow([[0, 1], [2, 3]])\nax.axis('off')")),
    (STAIRS, path("ax.plot([0, 0, 1], [0, 1, 1])")),
    (PLAIN_BARS, bars("ax.bar(names, sizes, align='edge')")),
    (PLAIN_BARS, bars("ax.bar(names, sizes, align='edge', width=1)")),
    (PLAIN_BARS, bars("ax.barh(names, sizes)\nax.invert_yaxis()")),
    (PLAIN_BARS, bars("ax.bar(names, sizes)\nax.bar(names, 1)\nax.text(0, 3, 3)")),
    (PLAIN_BARS, bars("ax.bar(names, 1)\nax.bar(names, [2, 4], bottom=1)")),
    (PLAIN_BARS, bars("ax.bar(names, [-3, -5], bottom=sizes)")),
    (PLAIN_BARS, bars("ax.hist(list('NNNQQQQQ'))")),
]

# An exercise, an answer, its cause and some words.
WRONG_PLOTS = [
    (BOARD, board("ax.imshow(rows, cmap='gray')"), "upside-down", 'origin="lower"'),
    (
        BOARD,
        board("ax.imshow(rows, 'Greys', origin='lower')"),
        "shades-swapped",
        "Row 0, column 0 must be darker",
    ),
    (BOARD, board("ax.imshow(rows[0])"), "image-not-rows", "a list of lists"),
    (BOARD, board("ax.imshow([['a']])"), "image-of-text", "only numbers"),
    (BOARD, board("ax.imshow([[1], [1, 2]])"), "ragged-rows", "equally long"),
    (BOARD, board("ax.imshow(rows, cmap='gris')"), "unknown-colour", "`'gris'`"),
    (
        FLAG,
        board("ax.imshow([[0, 0], [0, 2], [1, 2]], origin='lower')"),
        "x-and-y-swapped",
        "3 rows and 2 columns",
    ),
    (
        FLAG,
        board("ax.imshow([[0, 2, 2], [0, 0, 1]], origin='lower')"),
        "upside-down",
        "have the same colour",
    ),
    (FLAG, board("ax.imshow([[1, 0, 0], [2, 2, 0]], origin='lower')"), "mirrored", ""),
    (PATH, path("ax.plot(ys, xs)"), "x-and-y-swapped", "from (0, 0) to (1, 2) is missing"),
    (PATH, path("ax.plot(xs, [y + 1 for y in ys])"), "picture-shifted", "every y is 1 too high."),
    (PATH, path("ax.plot(xs, [7 - y for y in ys])"), "upside-down", ""),
    (PATH, path("ax.plot(xs, ys)\nax.invert_yaxis()"), "upside-down", ""),
    (PATH, path("ax.plot(xs, ys, 'o')"), "dots-not-joined", ""),
    (PATH, path("for x, y in points:\n    ax.plot(x, y)"), "lone-points", "Nothing is drawn"),
    (PATH, path("ax.plot(list(map(str, xs)), ys)"), "text-as-place", ""),
    (PATH, path("plt.plot(xs, ys)"), "draws-with-pyplot", "Line 4 draws with `plt.plot`"),
    (PATH, path("ax.plot(xs, ys)\nplt.scatter(9, 9)"), "draws-with-pyplot", "`ax.scatter`"),
    (PATH, path("fig, ax = plt.subplots()\nax.plot(xs, ys)\nplt.show()"), "new-figure", ""),
    (PATH, path("ax.plot(xs[1:], ys[1:], 'r')"), "skips-first", "The first point is left out."),
    (PATH, path("ax.plot(xs, ys + [1])"), "unequal-lengths", "3 x values and 4 y values"),
    (PATH, path("ax.title('Path')"), "axes-need-set", "`set_title`"),
    (PATH, path("plt.subplots().plot(xs, ys)"), "not-one-axes", "on a tuple"),
    (PAIR, poster("fig.set_title('A')"), "not-one-axes", "on the whole figure. `plt.subplots`"),
    (PAIR, poster("axes[0].set_xlabel('A')"), "not-one-axes", "Pick one of them with an index."),
    (BARS, bars("ax.bar(set(names), sizes)"), "fails-inside-library", "`bar` cannot work with"),
    (PATH, path("xs.sort()"), "ignores-parameter", "`ax`, so nothing is drawn on it."),
    (PATH, "def draw_path(points):\n    pass", "wrong-parameters", "take two parameters"),
    (PATH, path("ax.plot(xs, ys)\npoints.clear()"), "changes-argument", ""),
    (TOUR, path("ax.imshow([[0] * 8] * 8)\nax.plot(xs, ys)"), "upside-down", 'origin="lower"'),
    (DOTS, path("ax.plot(xs, ys)"), "dots-joined", "that is not wanted"),
    (BEADS, path("ax.plot(xs, ys)"), "dots-not-marked", "dot at (0, 0) is missing"),
    (RING, path("ax.plot(xs, ys)"), "line-not-closed", "from (0, 0) to (3, 3) is missing"),
    (NUMBERS, numbers("ax.text('a1', x, y)"), "place-not-number", ""),
    (
        NUMBERS,
        numbers("ax.text(x - 1, y - 1, number)"),
        "picture-shifted",
        "and every y is 1 too low",
    ),
    (PATH, path("ax.plot(xs, ys, colour='red')"), "unknown-setting", "`colour`"),
    (PATH, path("ax.show()"), "not-on-axes", "`plt.show`"),
    (BARS, bars("ax.bar(sizes, names)"), "labels-and-heights-swapped", ""),
    (POSTER, poster("plt.show()\nplt.savefig('late.png')"), "saved-empty", "is not saved"),
    (EVEN, board("ax.imshow([[0, 1], [2, 3]])"), "upside-down", "y axis runs downwards"),
    (
        replace(BACKDROP, cases=lambda: [(4,)]),
        board("ax.imshow(rows[::-1], cmap='gray')"),
        "axis-reversed",
        'origin="lower"',
    ),
    (PATH, path("ax.plot(xs, ys, color='white')"), "cannot-be-seen", ""),
    (PATH, path("ax.plot(xs, ys, color='snow')"), "cannot-be-seen", ""),
    (PATH, path("ax.plot(xs, ys, alpha=0.01)"), "cannot-be-seen", ""),
    (DOTS, path("ax.scatter(xs, ys, color=(0, 0, 0, 0.02))"), "cannot-be-seen", ""),
    (PLAIN_BARS, bars("ax.bar(names, sizes, alpha=0.02)"), "cannot-be-seen", ""),
    (
        TOUR,
        path("ax.imshow([[0] * 8] * 8, origin='lower')\nax.plot(xs, ys, alpha=0.01)"),
        "cannot-be-seen",
        "",
    ),
    (DOTS, path("ax.scatter(xs, ys, s=0)"), "cannot-be-seen", ""),
    (PLAIN_BARS, bars("ax.bar(names, sizes, color='none')"), "cannot-be-seen", ""),
    (
        TOUR,
        path("ax.imshow([[0] * 8] * 8, origin='lower', zorder=9)\nax.plot(xs, ys)"),
        "cannot-be-seen",
        "",
    ),
    (PLAIN_BARS, bars("ax.bar(names, sizes, width=0)"), "cannot-be-seen", ""),
    (PATH, path("ax.plot(points[0], points[1])"), "point-in-each-list", ""),
    (BOARD, board("ax.fill([0, 1, 1, 0], [0, 0, 1, 1])"), "other-shapes", "`ax.imshow`"),
    (TOUR, path("ax.pcolormesh([[0] * 8] * 8)\nax.plot(xs, ys)"), "between-squares", ""),
    (
        RING,
        path("for n in range(len(points)):\n    ax.plot(points[n - 1], points[n])"),
        "point-in-each-list",
        "",
    ),
    (
        replace(PATH, given=GIVEN + "def draw(ax, xs, ys): ax.plot(xs, ys)"),
        "def draw(ax, xs, ys): pass\n" + path("draw(ax, xs, ys)"),
        "fault-in-helper",
        "in your `draw`",
    ),
    (POSTER, "fig = plt.figure()\nplt.figure()\nplt.plot([1, 2])", "new-figure", "that of `fig`"),
]

DIFFERENCES = [
    (
        BOARD,
        board("ax.imshow([[0] * size] * size)"),
        "Row 0, column 0 and row 0, column 1 have the same colour",
    ),
    (FLAG, board("ax.imshow([[0, 2, 1], [0, 0, 1]])"), "Row 1, column 1 and row 1, column 2 must"),
    (BOARD, board("ax.plot([0, 1], [0, 1])"), "A grid of coloured squares is missing"),
    (PATH, path("ax.plot(xs, ys)\nax.imshow([[0]])"), "from `imshow`, that is not wanted"),
    (PATH, path("ax.plot(xs + [9], ys + [9])"), "line from (3, 3) to (9, 9) that is not wanted"),
    (PATH, path("ax.plot(xs, ys)\nax.scatter(2, 2)"), "dot at (2, 2) that is not wanted"),
    (PATH, path("ax.plot(xs, ys)\nax.text(1, 2, '<b>')"), "text `<b>` at (1, 2) that is not"),
    (PATH, path("ax.plot(xs, ys, alpha=0)"), "Nothing is drawn on `ax`."),
    (PATH, path("ax.plot(xs, ys)\nax.set_xlim(0, 2)"), "(3, 3) cannot be seen"),
    (NUMBERS, numbers("ax.text(x, y, number - 1)"), "at (0, 0) is `0`, but it must be `1`"),
    (BARS, bars("ax.bar(names, sizes)"), "The title is missing"),
    (BARS, bars("ax.bar(names, [3, 4])"), "`Q` has the height 4, but it must be 5"),
    (BARS, bars("ax.bar([0, 1], sizes)"), "has the label `0`, but it must be `N`"),
    (PATH, path("ax.step(xs, ys)"), "from (0, 0) to (1, 2) is missing"),
    (PATH, path("ax.plot(xs, ys, drawstyle='steps-mid')"), "from (0, 0) to (1, 2) is missing"),
    (PATH, path("ax.plot(xs, ys)\nax.set_ylim(0, 1000)"), "too small to be seen"),
    (NUMBERS, numbers("ax.text(x, y, number)\n    ax.set_xlim(0, 2)"), "(3, 3) cannot be seen"),
    (
        BOARD,
        board("ax.imshow(rows, 'gray', origin='lower')\nax.set_xlim(-0.5, 1.5)"),
        "A part of the grid cannot be seen",
    ),
    (PLAIN_BARS, bars("ax.bar(names, sizes, bottom=5)"), "`N` begins at 5, and not at 0"),
    (PLAIN_BARS, bars("ax.bar(names, sizes)\nax.set_ylim(0, 4)"), "`Q` is cut off"),
    (PLAIN_BARS, bars("ax.bar(names, sizes)\nax.set_ylim(2, 6)"), "`N` is cut off"),
    (PLAIN_BARS, bars("ax.barh(names, sizes)\nax.set_ylim(-1, 0.5)"), "`Q` is cut off"),
    (PLAIN_BARS, bars("ax.bar(names, sizes)\nax.set_ylim(0, 999)"), "too small to be seen"),
    (PLAIN_BARS, bars("ax.bar(names, sizes)\nax.invert_yaxis()"), "point the wrong way"),
    (PLAIN_BARS, bars("ax.bar(names, sizes)\nax.axis('off')"), "has no label"),
    (PLAIN_BARS, bars("ax.bar(names, sizes)\nax.bar('N', 9)"), "`N` has the height 9"),
    (PLAIN_BARS, bars("ax.bar(names, sizes, width=3)"), "`N` has the height 5"),
    (STACK, bars("ax.bar(names, [4, 6])"), "must change its colour at 3"),
    (
        PAIR,
        poster("").replace("fig.sup", "fig.savefig('b.png')\nfig.sup"),
        "`b.png` was saved before it was finished",
    ),
    (POSTER, poster(""), "The poster is not saved."),
    (POSTER, "fig = plt.subplots()", "it gets a tuple"),
    (PAIR, poster("axes[1][0].scatter(5, 5)"), "In drawing area 3, there is a dot at (5, 5)"),
    (
        PAIR,
        "fig, ax = plt.subplots()\nax.plot([0, 1])",
        "has 1 drawing area, and the wanted one has 4",
    ),
]
