# The public names. Editors and mypy read them here, and so does __init__.py.

from .cli import main as main
from .exercises.course import Course as Course
from .exercises.course import Lesson as Lesson
from .exercises.course import lesson_in as lesson_in
from .exercises.kinds import ClassExercise as ClassExercise
from .exercises.kinds import Exercise as Exercise
from .exercises.kinds import FunctionExercise as FunctionExercise
from .exercises.kinds import Kind as Kind
from .exercises.kinds import Mistake as Mistake
from .exercises.kinds import Part as Part
from .exercises.kinds import ProgramExercise as ProgramExercise
from .exercises.kinds import TestsExercise as TestsExercise
from .exercises.kinds import ValueExercise as ValueExercise
from .exercises.played import PlayedExercise as PlayedExercise
from .exercises.plots import PlotExercise as PlotExercise
from .exercises.traces import TraceExercise as TraceExercise
from .faults import WrongCall as WrongCall
from .running.protocol import Call as Call
