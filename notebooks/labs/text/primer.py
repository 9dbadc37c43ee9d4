# ---
# jupyter:
#   jupytext:
#     cell_metadata_filter: tags,slide,slideshow,-all
#     formats: ipynb,text//py:percent
#     notebook_metadata_filter: -all,jupytext.formats,jupytext.cell_metadata_filter,jupytext.notebook_metadata_filter,kernelspec
#   kernelspec:
#     display_name: Python 3 (ipykernel)
#     language: python
#     name: python3
# ---

# %% [markdown] slide=["# Primer · The Python that the lectures use", "There are six patients on a ward. Who has a fever, and whom should you see first?", "With six you can tell at a glance.", "**How do you answer such questions for 920 patients, in a line of code?**", "# By the end you will be able to", "@item"]
# # Primer · The Python that the lectures use
#
# There are six patients on a ward. Who has a fever, and whom should you see first? With six you can tell at a glance. **How do you answer such questions for 920 patients, in a line of code?**
#
# By the end you will be able to:
#
# - run a notebook, and read an error message;
# - calculate with all the patients at once, and pick out those you want;
# - summarise a table by group, and draw it.
#
# **You need** basic Python: variables, lists, dictionaries, `for` and `def`. **Time:** about 60 minutes. You do not need to memorise it all. Come back whenever a line in a lecture puzzles you.

# %% [markdown] slide=["# Run a notebook's cells from the top", "Click a code cell, and press **Shift+Enter** to run it.", "The **kernel**, a Python session, remembers every variable until you restart it.", "If you get lost, choose *Kernel → Restart Kernel and Run All Cells*."]
# ## 1. Cells and errors (7 min)
#
# A notebook is a column of **cells**, which hold text or code. In Jupyter, you click a code cell and press **Shift+Enter** to run it. The code runs in the **kernel**, a Python session that remembers every variable until you restart it. So work from the top. If you get lost, choose *Kernel → Restart Kernel and Run All Cells*.
#
# The first code cell loads NumPy (`np`) for arithmetic, pandas (`pd`) for tables, Matplotlib (`plt`) for figures, and the course's own tools.

# %% tags=["setup"]
import matplotlib.pyplot as plt
import numpy as np
import pandas as pd

from course_utils import datasets, plots
from course_utils.widgets import explore

plots.use_style()

# %% [markdown] slide=["Run the collapsed cells too. One defines `check`, which marks your four tasks."] tags=["notebook-only"]
# Some cells are **collapsed**, so that you see only their first line. They hold code that is not part of the lesson, such as the drawing of a figure. **They must still be run.** Shift+Enter runs a cell and moves on to the next, so you can run a collapsed cell without clicking it. A click opens it, which does no harm, and the blue bar at its left closes it again.
#
# The next cell is collapsed. It defines `check`, which will mark your answers to four short tasks. Click this paragraph once, and press Shift+Enter twice to run that cell. It prints nothing. If a task later says that `check` is not defined, come back and run it.

# %% slide=[]
# Checking code: run this cell once. It defines check(), and gives away no answers.
import zlib

# Each answer is stored as its fingerprint, a short code that does not show the numbers.
RIGHT = {1: "a7703e28", 2: "44d5fd29", 3: "745e09ad", 4: "d570bc34"}
HINTS = {  # for each task: a hint for each common mistake, and one for any other
    1: {
        "1a834fc8": "That leaves out the patient at exactly 38.0.",
        "12bfe8cd": "That is the mean pulse of all six patients.",
        "4689177a": "That is the mean pulse of those without a fever.",
        "2d1fa0ce": "That is their mean temperature. The task asks for their pulse.",
        "6f922727": "That is the sum of their pulses, not the mean.",
        "869ef18d": "That is the proportion with a fever. The task asks for their pulse.",
        "d044c901": "Those are the right pulses. The task asks for one number.",
        "other": "Pick the pulses with a mask, and then take their mean, which is one number.",
    },
    2: {
        "e1501aff": "That starts with the slowest pulse.",
        "557e54ee": "Those are the right positions. The task asks for ages.",
        "4aeba705": "Those are positions, not ages, and the slowest comes first.",
        "df7ba34b": "The order is right, but those are pulses, not ages.",
        "bc54765d": "That is in order of age, not of pulse.",
        "other": "Find the positions in order of pulse, reverse them, and pick the ages.",
    },
    3: {
        "9d3dc20d": "That is the highest on each day, not for each patient.",
        "805ddfad": "That is the highest of all twelve readings.",
        "fb10ae88": "Those are the patients' means, not their highest readings.",
        "9772cdac": "Those are the positions of the highest readings, not their values.",
        "other": "Take the maximum of each row, which gives three numbers. Reread what axis does.",
    },
    4: {
        "53120657": "That is how many men have the disease. The task asks for a proportion.",
        "1da9836f": "That is the percentage. Give a proportion, between 0 and 1.",
        "fff71a28": "That is the percentage. Give a proportion, between 0 and 1.",
        "869ef18d": "That is out of all 920 patients. It should be out of the men.",
        "8f28bda6": "That is the proportion of the sick who are men, which is another question.",
        "2cbe646b": "That is the proportion of the patients who are men.",
        "173e4ac2": "That is the proportion among all the patients, or among Cleveland's men.",
        "c1768dbf": "That is the proportion among the women.",
        "af6a8c68": "That is the proportion of the men who do not have the disease.",
        "238d15b2": "Those are both sexes. The task asks about the men.",
        "other": "Keep the rows whose sex is 'male', and take the mean of disease, unrounded.",
    },
}


def fingerprint(answer: object) -> str:
    """A short code for the answer's numbers, rounded to two decimals."""
    try:
        numbers = np.squeeze(np.asarray(answer, dtype=float)).round(2)
    except (TypeError, ValueError, OverflowError):
        return "other"
    return f"{zlib.crc32(str(numbers.tolist()).encode()):08x}"


def check(task: int, answer: object) -> None:
    """Say whether the answer is right, with a hint if it is not."""
    if task not in RIGHT:
        print("The tasks are numbered 1 to 4.")
        return
    if answer is ...:
        verdict = "not attempted. Replace the ... with your answer."
    elif callable(answer):
        verdict = "✗ wrong. That is a function, not its result. Call it with (), as in .mean()."
    elif answer is None:
        verdict = "✗ wrong. Your answer is None, which is what print() and .sort() return."
    elif fingerprint(answer) == RIGHT[task]:
        verdict = "✓ right."
    else:
        hints = HINTS[task]
        verdict = f"✗ wrong. {hints.get(fingerprint(answer), hints['other'])}"
    print(f"Task {task}: {verdict}")


# %% [markdown] slide=["# Read a traceback from its last line", "@code", "The last line says what went wrong, and the arrow says where.", "A `NameError` means a misspelt name, or a cell above that you have not run."]
# ### When a cell fails
#
# An error does no harm. Python stops and prints a **traceback**, like this one:
#
# ```text
# NameError                          Traceback (most recent call last)
# Cell In[3], line 2
#       1 pulse = 72
# ----> 2 print(puls)
#
# NameError: name 'puls' is not defined
# ```
#
# Read the **last line** first: it says what went wrong. Then find the arrow in your own cell, which says where. A `NameError` means a misspelt name, or a cell above that you have not run.

# %% [markdown] slide=[]
# Try it in Jupyter: change `beats` in the last line below to `beets`, and run the code. Read the traceback, and correct the mistake.

# %% slide=[]
beats = 72
beats * 60  # per hour; a cell shows the value of its last line, even without print

# %% [markdown] slide=[]
# These are the other errors that you are most likely to meet.
#
# | The last line starts with | It usually means |
# |---|---|
# | `SyntaxError` | A bracket, quote or colon is missing |
# | `IndexError` | A position lies beyond the end of a list or array |
# | `KeyError` | A dictionary has no such key, or a table has no such column |
# | `TypeError`, `ValueError` | A function was given something that it cannot use |

# %% [markdown] slide=["# An f-string fills in whatever stands in braces", "After a colon comes the format: `.2f` is two decimals, and `.0%` a percentage."]
# ## 2. Short cuts in Python (8 min)
#
# An **f-string** has an `f` before its quotes, and fills in whatever stands in braces. After a colon comes the format: `.2f` means two decimals, `.0%` a percentage with none, and `,` puts commas between the thousands.

# %% slide=["@code", "@output"]
sick = 2
seen = 7
print(f"{sick} of {seen} are sick: a proportion of {sick / seen:.2f}, or {sick / seen:.0%}")

# %% [markdown] slide=["# A comprehension builds a list in one line", "Read the first as \"`grams / 1000`, for each `grams` in `birth_weights`\".", "In the second, `a if test else b` chooses between two values."]
# A **comprehension** is a loop in one line that builds a list. Read the first as "`grams / 1000`, for each `grams` in `birth_weights`". In the second, `a if test else b` chooses between two values.

# %% slide=["@code", "@output"]
birth_weights = [3400, 2250, 4100]
print([grams / 1000 for grams in birth_weights])
print(["low" if grams < 2500 else "not low" for grams in birth_weights])

# %% [markdown] slide=[]
# With braces and a colon, a comprehension builds a dictionary. There are also three common ways to loop over two things at a time:
#
# - `zip` pairs the items of two lists, first with first and second with second;
# - `.items()` pairs each key of a dictionary with its value;
# - `enumerate` pairs each position in a list with its value.

# %% slide=[]
cots = ["A", "B", "C"]
kilograms = {cot: grams / 1000 for cot, grams in zip(cots, birth_weights)}
for cot, weight in kilograms.items():
    print(f"cot {cot}: {weight} kg")
print(list(enumerate(cots)))


# %% [markdown] slide=[]
# Our functions carry **type hints**. `kg: float` says that `kg` should be a number, and `-> float` that a number comes out. Like the sentence in triple quotes, they are notes for the reader, and Python does not enforce them. `**` raises to a power.

# %% slide=[]
def bmi(kg: float, metres: float) -> float:
    """Body mass index: weight over height squared."""
    return kg / metres**2


round(bmi(81, 1.8), 1)

# %% [markdown] slide=[]
# A **tuple**, such as `(81, 1.8)`, is a list that cannot be changed. A function that ends in `return low, high` returns one.
#
# With several names on the left of `=`, Python **unpacks** a list or tuple, and gives one value to each name. By custom, a value that we do not need is named `_`. In a call to a function, a star unpacks a list into separate arguments. So the last two lines below give the same result.

# %% slide=[]
measured = [81, 1.8]
kg, metres = measured
print(round(bmi(kg, metres), 1))
print(round(bmi(*measured), 1))

# %% [markdown] slide=["# An array does arithmetic for every patient at once", "Each of six invented patients has the same position in all three **arrays**.", "Arrays come from NumPy (`np`). A **method** is written after a dot: `pulse.mean()`."]
# ## 3. Arrays and masks (18 min)
#
# A NumPy **array** is like a list that is made for arithmetic. In a type hint it is written `np.ndarray`. Here are six invented patients. Each has the same position in all three arrays.
#
# Arithmetic on an array is done for every patient at once, with no loop. The same holds for functions such as `np.abs`, which drops the sign, and `np.sqrt`, the square root. An array also has functions of its own, called **methods**, which are written after a dot: `pulse.mean()`.

# %% slide=["@code", "@output"]
age = np.array([54, 81, 67, 35, 72, 49])
pulse = np.array([72, 96, 118, 64, 104, 80])
temperature = np.array([36.8, 38.0, 39.2, 37.1, 38.6, 36.5])
print("mean pulse:", pulse.mean())  # np.mean(pulse) is the same; so too sum, min and max
print("distance from it:", pulse - pulse.mean())
print("without the sign:", np.abs(pulse - pulse.mean()))

# %% [markdown] slide=["# Square brackets pick by position, counting from 0", "The pulses are 72, 96, 118, 64, 104 and 80.", "A **slice** such as `1:4` stops just before its end."]
# Square brackets pick patients by position, counting from 0. A **slice** such as `1:4` stops just before its end. A list or array of positions picks several patients, in the order that you give.

# %% slide=["@code", "@output"]
print("first and last:   ", pulse[0], pulse[-1])
print("positions 1 to 3: ", pulse[1:4])
print("positions 4 and 0:", pulse[[4, 0]])
print("backwards:        ", pulse[::-1])

# %% [markdown] slide=["# A comparison gives a mask", "A **mask** holds `True` or `False` for each patient. Put it in square brackets."]
# ### Masks
#
# A comparison gives `True` or `False` for each patient. Such an array is a **mask**. Put it in square brackets, and it keeps the patients for whom it is `True`.

# %% slide=["@code"]
fever = temperature >= 38
print(fever)
print("ages of those with a fever:", age[fever])

# %% slide=["@figure"]
# Figure: Six ages above the fever mask. Only the three ages that stand over True are kept.
_, ax = plt.subplots(figsize=(8, 2.3))
for row, values in enumerate([age, fever, np.where(fever, age.astype(str), "")]):
    for column, value in enumerate(values):
        if str(value):
            ax.bar(column, 0.8, 0.9, row - 0.4, color="#D5D0EA" if fever[column] else "0.95")
            ax.text(column, row, str(value), ha="center", va="center")
ax.set_yticks(range(3), ["age", "fever", "age[fever]"], family="monospace", fontsize=12)
ax.set(title="A mask keeps the positions where it is True", xlabel="Position", ylim=(2.5, -0.5))
ax.spines[:].set_visible(False)
ax.tick_params(length=0)
plt.show()

# %% [markdown] slide=["# Predict: what are the sum and the mean of a mask?", "@figure", "Python counts `True` as 1 and `False` as 0.", "What are `fever.sum()` and `fever.mean()`, and what does each tell you?", "> The sum is 3, the number with a fever. The mean is 0.5, the proportion."]
# Positions 1, 2 and 4 are kept, so the result holds three ages.
#
# **Predict.** Python counts `True` as 1 and `False` as 0. What are `fever.sum()` and `fever.mean()`, and what does each tell you?
#
# <details><summary>Show the answer</summary>
#
# The sum is 3, the **number** of patients with a fever. The mean is 3/6 = 0.5, the **proportion** with a fever. Many measures in this course are computed as the mean of a mask.
#
# </details>

# %% slide=[]
print(f"{fever.sum()} patients have a fever, a proportion of {fever.mean()}")

# %% [markdown] slide=["# Combine masks with & (and), | (or) and ~ (not)", "Put each comparison in round brackets. The words `and`, `or` and `if` fail on a mask.", "`np.where(mask, a, b)` takes `a` where the mask is `True`, and `b` elsewhere."]
# Masks combine with `&` (and), `|` (or) and `~` (not). Put each comparison in round brackets. Do not use the words `and`, `or` and `if` on a mask. They need a single `True` or `False`, and fail with "The truth value of an array … is ambiguous".
#
# To choose for each patient, use `np.where(mask, a, b)`. It takes `a` where the mask is `True`, and `b` elsewhere.

# %% slide=["@code", "@output"]
print("fever and over 70:", age[fever & (age > 70)])
print("no fever:         ", age[~fever])
print("hours to the next check:", np.where(fever, 1, 4))

# %% [markdown] slide=["# Task 1: the pulse of the patients with a fever", "What is the mean `pulse` of the patients whose `temperature` is 38.0 or more?", "In Jupyter, replace the `...` with your code, and run it."]
# **Task 1.** What is the mean pulse of the patients whose temperature is 38.0 or more? In Jupyter, replace the `...` with your code, and run it.

# %% slide=["@code"]
fever_pulse = ...
check(1, fever_pulse)

# %% [markdown] slide=["@answer"]
# <details><summary>Show a worked answer</summary>
#
# `fever_pulse = pulse[temperature >= 38].mean()`
#
# The mask comes from one array and picks from another. It keeps 96, 118 and 104, whose mean is 106.
#
# </details>

# %% [markdown] slide=["# np.argsort gives positions, from smallest value to largest", "The ages are 54, 81, 67, 35, 72 and 49."]
# ### Putting patients in order
#
# `np.sort` sorts the values, but then we no longer know which patient each belongs to. `np.argsort` instead gives the patients' *positions*, from the smallest value to the largest. We can use these positions to put any of the arrays in that order. Likewise `argmax` gives the position of the largest value, and `argmin` of the smallest.

# %% slide=["@code", "@output"]
order = np.argsort(age)
print("positions, youngest first:", order)
print("their ages:  ", age[order])
print("their pulses:", pulse[order])
print("pulse of the oldest:", pulse[age.argmax()])

# %% [markdown] slide=["The youngest patient is at position 3, so `order` starts with 3.", "# Task 2: the order of the ward round", "You will see the patient with the fastest pulse first, and the slowest last.", "Give the six ages in that order."]
# The youngest patient, aged 35, is at position 3, so `order` starts with 3.
#
# **Task 2.** You will see the patient with the fastest pulse first, and the slowest last. Give the six ages in that order.

# %% slide=["@code"]
ages_on_round = ...
check(2, ages_on_round)

# %% [markdown] slide=["@answer"]
# <details><summary>Show a worked answer</summary>
#
# `ages_on_round = age[np.argsort(pulse)[::-1]]`
#
# `np.argsort(pulse)` puts the slowest first, and `[::-1]` reverses that. The positions then pick the ages: 67, 72, 81, 49, 54, 35.
#
# </details>

# %% [markdown] slide=[]
# ### Counting, and making arrays
#
# Four more functions help with counting. Here each patient has a pain grade from 0 to 3. Compare each line of output with the array `pain`.

# %% slide=[]
pain = np.array([0, 3, 1, 0, 3, 3])
print("grades that occur:        ", np.unique(pain))
print("how many 0s, 1s, 2s, 3s:  ", np.bincount(pain))
print("positions with grade 3:   ", np.flatnonzero(pain == 3))
print("running count of grade 3: ", np.cumsum(pain == 3))

# %% [markdown] slide=[]
# The next functions make an array, so that you need not type every value.

# %% slide=[]
print(np.arange(2, 10, 2))  # from 2 in steps of 2, stopping before 10
print(np.linspace(0, 1, 5))  # five evenly spaced values, both ends included
print(np.zeros(3), np.full(3, 37.5))
print(np.repeat([1, 0], [2, 4]))  # two 1s, then four 0s

# %% [markdown] slide=["# In a grid, the row comes first and then the column", "Three patients (rows) had their blood pressure taken on four days (columns).", "A lone `:` means \"all\". We count from 0, so patient 1 is the second row."]
# ## 4. Rows and columns (9 min)
#
# An array can be a grid. Here three patients (rows) had their systolic blood pressure taken on four days (columns). `.shape` gives the numbers of rows and columns. In square brackets the row comes first, and a lone `:` means "all". Both are counted from 0, so patient 1 is the second row.

# %% slide=["@code", "@output"]
readings = np.array([[120, 118, 130, 124], [150, 165, 160, 145], [148, 140, 136, 136]])
print("shape:", readings.shape)
print("patient 1 on day 2:", readings[1, 2])
print("patient 1:", readings[1])
print("day 2:", readings[:, 2])

# %% [markdown] slide=["# Predict: how many means do we get?", "`readings` holds three patients (rows) and four days (columns).", "With `axis=0` the mean runs down each column, and with `axis=1` along each row.", "How many numbers does `readings.mean(axis=1)` give?", "> Three, one for each patient. The axis that you name is missing from the result."]
# **Predict.** `readings.mean()` gives one number. With `axis=0` the mean runs down each column, and with `axis=1` along each row. How many numbers does `readings.mean(axis=1)` give?
#
# <details><summary>Show the answer</summary>
#
# Three, one for each patient. In the shape (3, 4), axis 0 is the 3 patients and axis 1 is the 4 days. The mean is taken over the axis that you name, so that axis is missing from the result.
#
# </details>

# %% slide=[]
by_day = readings.mean(axis=0)
by_patient = readings.mean(axis=1)
print("axis=0:", by_day.round(1))
print("axis=1:", by_patient)

# %% slide=["# The mean is taken over the axis that you name", "@figure"]
# Figure: The grid of readings, with one mean beside each row for axis=1, and one below each
# column for axis=0.
_, ax = plt.subplots(figsize=(8, 3.2))
boxes = [(column, row, value, "0.95") for (row, column), value in np.ndenumerate(readings)]
boxes += [(4.6, row, value, "#D5D0EA") for row, value in enumerate(by_patient)]
boxes += [(column, 3.7, value, "#BFE5DA") for column, value in enumerate(by_day)]
for across, down, value, colour in boxes:
    ax.bar(across, 0.85, 0.92, down - 0.425, color=colour)
    ax.text(across, down, f"{value:.4g}", ha="center", va="center")
for row in range(3):
    ax.text(3.8, row, "→", ha="center", va="center", fontsize=16)
for column in range(4):
    ax.text(column, 2.85, "↓", ha="center", va="center", fontsize=16)
ax.set_xticks([0, 1, 2, 3, 4.6], [*(f"day {n}" for n in range(4)), "mean(axis=1)"])
ax.set_yticks([0, 1, 2, 3.7], [*(f"patient {n}" for n in range(3)), "mean(axis=0)"])
ax.set(title="axis=1 gives one result for each row, axis=0 for each column", ylim=(4.2, -0.7))
ax.spines[:].set_visible(False)
ax.tick_params(length=0, labeltop=True, labelbottom=False)
plt.show()

# %% [markdown] slide=["`sum`, `min` and `max` take an `axis` in the same way.", "# Task 3: the highest blood pressures", "`readings` has a row for each patient, and a column for each day.", "Give each patient's highest reading."]
# The patients' means are on the right, and the days' means are at the bottom. `sum`, `min` and `max` take an `axis` in the same way.
#
# **Task 3.** Give each patient's highest reading.

# %% slide=["@code"]
highest = ...
check(3, highest)

# %% [markdown] slide=["@answer"]
# <details><summary>Show a worked answer</summary>
#
# `highest = readings.max(axis=1)`
#
# We want one result for each patient, so we take the maximum over the days, which are axis 1. The result is 130, 165, 148.
#
# </details>

# %% [markdown] slide=["# Predict: what if we compare a column with a row?", "`[:, None]` turns an array into a column.", "Two treated patients left hospital after 3 and 6 days.", "Three untreated ones left after 4, 5 and 9.", "What shape has `treated[:, None] < untreated`?", "> (2, 3): a row for each treated patient, and a column for each untreated one."]
# ### Broadcasting: every pair at once
#
# In `pulse - pulse.mean()`, NumPy reused one number for every patient. Such reuse is called **broadcasting**. It also works between a column and a row, and then gives a grid with every pair. `[:, None]` turns an array into a column.
#
# **Predict.** Two treated patients left hospital after 3 and 6 days, and three untreated ones after 4, 5 and 9. What shape has `treated[:, None] < untreated`?
#
# <details><summary>Show the answer</summary>
#
# (2, 3): a row for each treated patient, and a column for each untreated one. Without `[:, None]`, NumPy would try to pair two values with three, and fail with "could not be broadcast together".
#
# </details>

# %% slide=["# Broadcasting compares every pair at once", "@code", "@output"]
treated = np.array([3, 6])
untreated = np.array([4, 5, 9])
sooner = treated[:, None] < untreated
print(sooner)
print(f"The treated patient left sooner in {sooner.sum()} of {sooner.size} pairs")

# %% [markdown] slide=["The first row compares 3 days with 4, 5 and 9. The second does so for 6 days.", "This reuse of values is called **broadcasting**."]
# The first row compares 3 days with 4, 5 and 9. The second does so for 6 days. `.size` counts all the pairs. Lecture 5 uses such a grid to compare every sick patient with every healthy one.

# %% [markdown] slide=["# A DataFrame is a table whose columns have names", "It comes from pandas (`pd`). Its row labels, here the beds A to F, are its **index**.", "`.T` swaps rows and columns, so that the beds run along the top."]
# ## 5. Tables (11 min)
#
# A pandas **DataFrame** is a table whose columns have names. The lectures often make one from a dictionary, to show results side by side. Its row labels, here the beds A to F, are its **index**. `.T` swaps rows and columns, so that the beds run along the top.

# %% slide=["@code", "@output"]
ward = pd.DataFrame({"age": age, "pulse": pulse}, index=["A", "B", "C", "D", "E", "F"])
ward.T

# %% [markdown] slide=["# A list of names picks columns", "These 920 patients were examined for narrowed coronary arteries at four hospitals.", "`disease` is 1 for the sick, and 0 for the rest."]
# The next table holds real patients, who were examined for narrowed coronary arteries at four hospitals. `disease` is 1 for the sick and 0 for the rest. A list of names in square brackets picks columns, and `.head()` shows the first five rows.

# %% slide=["@code", "@output 2"]
heart = datasets.load_heart()
print(len(heart), "patients")
heart[["hospital", "age", "sex", "max_heart_rate", "disease"]].head()

# %% [markdown] slide=["# .loc picks by label, and .iloc by position", "One column, such as `heart.age`, is a **Series**: an array with an index.", "`.to_numpy()` gives the plain array."]
# One column, `heart["age"]` or just `heart.age`, is a **Series**: an array with an index. `.to_numpy()` gives the plain array. `.loc` picks by label, and `.iloc` by position.

# %% slide=["@code", "@output"]
print("first five ages:", heart.age.to_numpy()[:5])
print("bed C, by label and by position:", ward.pulse.loc["C"], ward.pulse.iloc[2])

# %% [markdown] slide=[]
# To add a column, assign to a new name in square brackets. On a whole table, `.loc` takes the row's label and then the column's.

# %% slide=[]
ward["temperature"] = temperature
print("temperature in bed C:", ward.loc["C", "temperature"])

# %% [markdown] slide=[]
# Real tables have missing values, which show as **NaN**, "not a number". `.isna()` gives a mask of them, and `.dropna()` removes them. Before you remove any, look at whose they are. Here 55 heart rates are missing, and 53 of those come from one hospital.

# %% slide=[]
print("the last five:", heart.max_heart_rate.to_numpy()[-5:])
print("patients with a heart rate:", len(heart.max_heart_rate.dropna()), "of", len(heart))
missing = heart.max_heart_rate.isna()
print("missing in Long Beach:", np.sum(missing & (heart.hospital == "Long Beach")))

# %% [markdown] slide=["# query keeps the rows that meet a condition", "`assign` adds a column. Both return a new table, and leave `heart` as it was.", "The mean of a column of 0s and 1s is a proportion, just as for a mask."]
# `query` keeps the rows that meet a condition, which is written as text. `assign` is another way to add a column. Both return a new table, and leave `heart` as it was. The mean of a column of 0s and 1s is a proportion, just as for a mask.

# %% slide=["@code", "@output"]
cleveland = heart.query("hospital == 'Cleveland'")  # single quotes inside the double ones
cleveland = cleveland.assign(older=cleveland.age >= 60)
print(f"{len(cleveland)} patients in Cleveland, of whom {cleveland.disease.mean():.0%} are sick")

# %% [markdown] slide=["# groupby summarises each group", "Read this as \"for each hospital, take age and disease, and give their means\"."]
# `groupby` splits the rows into groups, and works out a summary for each. Read this line as "for each hospital, take age and disease, and give their means". For several summaries at once, write `.agg(["min", "max"])` in place of `.mean()`.

# %% slide=["@code", "@output"]
heart.groupby("hospital")[["age", "disease"]].mean().round(3)

# %% [markdown] slide=["About a third are sick in Hungary, and over nine in ten in Switzerland.", "# crosstab counts the patients with each pair of values", "Its first argument makes the rows, and its second the columns."]
# The proportion who are sick runs from about a third in Hungary to over nine in ten in Switzerland.
#
# `pd.crosstab` counts the patients with each pair of values. Its first argument makes the rows, and its second the columns.

# %% slide=["@code", "@output"]
pd.crosstab(cleveland.older, cleveland.disease)

# %% [markdown] slide=["The bottom right cell counts the Cleveland patients who are 60 or older and sick.", "# Task 4: disease among the men", "Of the men in `heart`, what proportion have the disease?", "The column `sex` holds `\"female\"` or `\"male\"`. Give a number between 0 and 1."]
# The bottom right cell counts the Cleveland patients who are 60 or older *and* sick.
#
# **Task 4.** Of the men in `heart`, what proportion have the disease? The column `sex` holds `"female"` or `"male"`. Give a number between 0 and 1.

# %% slide=["@code"]
proportion_of_men = ...
check(4, proportion_of_men)


# %% [markdown] slide=["@answer"]
# <details><summary>Show a worked answer</summary>
#
# `proportion_of_men = heart.query("sex == 'male'").disease.mean()`
#
# We first keep only the men, so that the mean divides by their number. Of 726 men, 459 are sick, a proportion of 0.63.
#
# </details>

# %% [markdown] slide=["# A plot is drawn on axes", "Matplotlib's `plt.subplots()` makes a figure and its **axes**, `ax`.", "`ax.scatter` draws a dot for each patient, and `ax.set` adds the title and labels."]
# ## 6. Plots, sliders and random numbers (7 min)
#
# `plt.subplots()` makes a figure and its **axes**, `ax`, the area that we draw on. `ax.scatter` draws a dot for each patient, and `ax.set` adds the title and labels. A loop over a `groupby` gets each group's value and its rows.
#
# This function plots the highest heart rate that each Cleveland patient reached in an exercise test. We call it to draw the figure that follows.

# %% slide=["@code"]
def draw_patients(title: str) -> plt.Axes:
    names = {0: "healthy", 1: "sick"}
    colours = {0: plots.HEALTHY, 1: plots.SICK}
    _, ax = plt.subplots()
    for disease, rows in cleveland.groupby("disease"):
        # s is the size of a dot, and label is the group's name in the legend
        ax.scatter(rows.age, rows.max_heart_rate, s=16, c=colours[disease], label=names[disease])
    ax.set(title=title, xlabel="Age (years)", ylabel="Highest heart rate (per minute)")
    plots.legend_below(ax, columns=2)
    return ax


# %% slide=["# Can a horizontal line separate the sick from the healthy?", "@figure"]
# Figure: Highest heart rate against age in Cleveland. The sick lie lower on the whole, but the
# two groups overlap.
draw_patients("The sick tend to reach lower heart rates")
plt.show()


# %% [markdown] slide=["Each dot is a Cleveland patient in an exercise test.", "We call the height of such a line a **threshold**."]
# The sick are orange and the healthy blue, as in every lecture. Can a horizontal line separate the two groups? We call the height of such a line a **threshold**. The mask `max_heart_rate < threshold` picks the patients below it.

# %% slide=[]
# Drawing code: the same plot, with a line at the threshold and a count of the patients below it.
def draw_threshold(threshold: int = 140) -> None:
    below = cleveland.disease[cleveland.max_heart_rate < threshold]
    counted = f"{below.sum()} sick and {len(below) - below.sum()} healthy"
    ax = draw_patients(f"Below {threshold}: {counted} ({below.mean():.0%} sick)")
    ax.axhline(threshold, color="black", linewidth=1)
    ax.axhspan(60, threshold, color="0.92", zorder=0)
    ax.set_ylim(60, 215)
    plt.show()


# %% slide=["# Find the lowest threshold with all 139 sick below it", "@figure"]
# Figure: The same patients, with the area below 140 beats a minute shaded. Most of those in it are
# sick, but many of the sick lie above it.
draw_threshold()

# %% [markdown] slide=["How many healthy patients are below it too?"]
# Most patients below 140 are sick, but many of the sick lie above the line.
#
# Each lecture has a slider that redraws a figure. This one calls `draw_threshold`, a function from the folded code above, with thresholds from 80 to 210 in steps of 10. Move the slider.
#
# 1. Go to 210. Where have you seen that percentage before?
# 2. Which is the lowest threshold that has all 139 sick patients below it? How many healthy patients are below it too?

# %% tags=["slider", "nbval-ignore-output"]
explore(draw_threshold, threshold=(80, 210, 10))

# %% [markdown] slide=["> It is 200, with 163 of the 164 healthy. No line separates the groups."]
# <details><summary>Show the answers</summary>
#
# 1. At 210 the mask is `True` for everyone, so 46% is the proportion of all Cleveland's patients who are sick, as in section 5.
# 2. It is 200, and 163 of the 164 healthy patients are below it too. No line separates the groups, so a diagnosis by any threshold is wrong for some patients. The course is about measuring such errors.
#
# </details>

# %% [markdown] slide=["# The same seed gives the same random numbers", "The 0 is the generator's **seed**. Run this twice, and then try another seed."]
# ### Random numbers
#
# The lectures often shuffle patients, or simulate them. `np.random.default_rng(0)` makes a **random number generator**. The 0 is its **seed**: the same seed gives the same draws, so your numbers will match ours. In Jupyter, run this code twice, and then try another seed.

# %% slide=["@code", "@output"]
rng = np.random.default_rng(0)
print("six positions, shuffled:", rng.permutation(6))
chance = rng.random(1000)  # 1,000 numbers, each anywhere between 0 and 1
print("sick among 1,000 people who each have a 10% risk:", np.sum(chance < 0.1))

# %% [markdown] slide=["The count is near 100, and varies by chance from one seed to another."]
# About a tenth of the random numbers fall below 0.1, so each simulated person has a 10% risk of being sick. The count is near 100, and varies by chance from one seed to another.

# %%
# Checking code: see the start page.
assert 20 < beats < 300, "the pulse is one that a person can have"
assert np.mean(heart.hospital[missing] == "Long Beach") > 0.9, "one hospital has most of the blanks"

# %% [markdown] slide=["# Take-aways: notebooks and arrays", "@item 1-3", "# Take-aways: grids, tables and help", "@item 4-6"]
# ## Take-aways
#
# - In Jupyter, run all the code from the top, even where it is collapsed. Read a traceback from its last line.
# - Arithmetic on an array is done for every patient at once. Square brackets pick by position or by mask.
# - The sum of a mask is a count, and its mean is a proportion.
# - A mean or sum is taken over the `axis` that you name. `[:, None]` makes a column, to compare every pair.
# - `query` picks rows, `groupby` summarises groups, and `crosstab` counts pairs of values.
# - For help on any function, run its name with a question mark: `np.where?`.

# %% [markdown] slide=[]
# ## Further reading
#
# - [NumPy: the absolute basics for beginners](https://numpy.org/doc/stable/user/absolute_beginners.html).
# - [10 minutes to pandas](https://pandas.pydata.org/docs/user_guide/10min.html).
#
# **Data:** heart disease records from Janosi, Steinbrunn, Pfisterer and Detrano, CC BY 4.0.
#
# **Next:** [lecture 1](../01_regression_errors.ipynb), where a model makes its first prediction. Or go back to the [start page](../../start.ipynb).
