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

# %% [markdown] slide=["# Workbook · Evaluate your own model", "Your spreadsheet has a row for each patient: what the model predicted, and what happened.", "**Which measures belong in your thesis, and how do you get their confidence intervals?**", "Five recipes each give a table, a figure and a sentence that you can adapt."]
# # Workbook · Evaluate your own model
#
# You have a spreadsheet with a row for each patient. One column says what the model predicted, and another says what happened. **Which measures belong in your thesis or paper, and how do you get them, with their confidence intervals?**
#
# This workbook has five recipes, one for each kind of outcome and prediction. Each reads a spreadsheet, counts the rows that it leaves out, and ends with a table, a figure and a sentence that you can adapt. Each runs as it stands on an example sheet of real patients.
#
# **You need** [lecture 10](../10_choosing_a_model.ipynb), and for recipe 5 also [lab 2](lab_2_time_to_event.ipynb). **Time:** about 20 minutes for steps 1 and 2, and 15 for one recipe.

# %% [markdown] slide=["# You edit one cell, and run the workbook", "Save a copy of the notebook, in the same folder as your `.xlsx` or `.csv` file.", "Choose your recipe, and edit the cell that starts with `# Your settings`.", "Choose **Run → Run All Cells**.", "A saved notebook keeps its outputs, so keep names and record numbers out of the sheet."]
# To use it on your own data, open it in Jupyter:
#
# 1. Make a copy with *File → Save Notebook As*, and put your `.xlsx` or `.csv` file in the same folder as the copy.
# 2. Choose your recipe in step 1.
# 3. In that recipe, edit the one cell that starts with `# Your settings`. If your sheet has no column of patients' numbers, write `patient = None`.
# 4. Choose *Run → Run All Cells*. You may delete the four recipes that you do not need. They reuse the same variable names, so always run a recipe from its settings down, and never one of its cells alone.
#
# The workbook only reads your file. A saved notebook keeps its outputs, so check them before you pass it on, and keep names and record numbers out of the sheet.

# %% tags=["setup"]
import warnings
from collections.abc import Callable
from functools import partial
from importlib.resources import files

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
from scipy.optimize import brentq
from scipy.special import expit, logit
from scipy.stats import CensoredData, ecdf

from course_utils import inference, metrics, plots, reports

plots.use_style()
EXAMPLES = files("course_utils.datasets") / "sheets"  # the folder of example sheets

# %% [markdown] slide=["# Ask first whether any outcome is unknown", "Did any patient's follow-up end before the date that the model predicts for?", "If she had not had the event by then, her outcome is unknown, or **censored**.", "You then need recipe 5, even if your sheet has a tidy column of 0s and 1s.", "# The outcome and the prediction decide the recipe", "**Recipe 1:** a risk of a yes-or-no outcome that is known for everyone.", "**Recipe 2:** a positive or negative test, or a marker with a threshold.", "**Recipe 3:** a predicted number, such as a score of disease.", "**Recipe 4:** one of three or more classes.", "**Recipe 5:** the risk of an event by a date, when some outcomes are censored."]
# ## Step 1. What kind of outcome do you have?
#
# Ask first: **did any patient's follow-up end before the date that the model predicts for, without the event having happened?** If so, that patient's outcome is unknown, or *censored*, and you need recipe 5. This holds even if your sheet has a tidy column of 0s and 1s.
#
# | The outcome is | The model gives | For example | Recipe |
# |---|---|---|:-:|
# | Yes or no, known for everyone | A risk from 0 to 1 | The risk that an angiogram shows disease | 1 |
# | Yes or no, known for everyone | Positive or negative, or a marker with a threshold | TSH of 10 mU/L or more | 2 |
# | A quantity | A number | A score of disease one year later | 3 |
# | One of three or more classes | A class | One of six skin diseases | 4 |
# | An event by a date, unknown for some | The risk by that date | Recurrence within five years | 5 |

# %% [markdown] slide=["# Predict: what does the wrong recipe say?", "We have the five-year risks of 686 German women with breast cancer.", "Many were followed for less time. They get a 0, unless an event was seen.", "In recipe 1, will the risks look too high or too low?", "> Too high, because events after a woman's last visit are missing from the count."]
# ### What goes wrong with the wrong recipe
#
# The sheet of recipe 5 holds the five-year risks of 686 German women with breast cancer. Many were followed for less than five years. A column that says "recurred or died within five years" would give each of those women a 0, unless her event was seen.
#
# **Predict.** Suppose that we pass that column to recipe 1. Will the model's risks look too high or too low?
#
# <details><summary>Show the answer</summary>
#
# Too high. The events that happened after a woman's last visit are missing from the count, so we observe fewer events than the model expects.
#
# </details>

# %% slide=[]
women = pd.read_csv(EXAMPLES / "breast_follow_up.csv")
had_event = women.status == "recurred or died"
seen_in_time = had_event & (women.years <= 5)
print("censored before five years:", np.sum(~had_event & (women.years < 5)))

as_yes_or_no = reports.report(seen_in_time, women.five_year_risk, threshold=0.23)
wrong_ratio = as_yes_or_no.table.loc["O/E"]
print("O/E by recipe 1: {:.2f} (95% CI {:.2f} to {:.2f})".format(*wrong_ratio))

# %% [markdown] slide=["# The wrong recipe misleads you, and gives no warning", "**O/E** is the observed risk divided by the mean predicted risk, and should be near 1."]
# O/E is the observed risk divided by the mean predicted risk. The Kaplan–Meier method estimates the observed risk properly, because it counts each woman only for as long as she was followed. Here SciPy computes it, with its interval.

# %% slide=[]
times = CensoredData.right_censored(women.years, ~had_event)
curve = ecdf(times).cdf  # the Kaplan–Meier risk, as time passes
limits = curve.confidence_interval()
observed = np.array([curve.evaluate(5), limits.low.evaluate(5), limits.high.evaluate(5)])
right_ratio = observed / women.five_year_risk.mean()
print("O/E allowing for censoring: {:.2f} (95% CI {:.2f} to {:.2f})".format(*right_ratio))

# %% slide=["@figure"]
# Figure: Two estimates of O/E with their intervals. Counting the censored as event-free puts it
# clearly below 1, while allowing for censoring puts it just above 1.
ratios = {"censored counted as event-free": wrong_ratio, "allowing for censoring": right_ratio}
ax = plots.plot_intervals({name: tuple(ratio) for name, ratio in ratios.items()}, reference=1)
ax.figure.set_size_inches(8.5, 2.4)
ax.set_xlabel("O/E at five years (below 1, the model's risks are too high)")
ax.set_title("The wrong recipe puts O/E on the wrong side of 1")
plt.show()

# %% [markdown] slide=["Recipe 1 says with confidence that the risks are too high.", "The **Kaplan–Meier** method counts each woman only while followed, and finds no fault.", "Dropping the censored women is no remedy."]
# Recipe 1 says with confidence that the risks are too high, and nothing in its output could warn you. Allowing for censoring, O/E is just above 1, and its interval gives no sign of a fault. Dropping the censored women is no remedy: lab 2 shows that it errs in the other direction.
#
# Two other wrong choices are common. If you turn a predicted quantity into "high or low", an error just across the dividing line counts the same as a large one. If you pass a marker or a points score to recipe 1, it is judged as a risk, which it never claimed to be.

# %%
# Checking code: see the start page.
assert wrong_ratio["high"] < 1, "ignoring censoring makes the risks look too high"
assert right_ratio[1] < 1 < right_ratio[0], "allowing for it, O/E is just above 1"

# %% [markdown] slide=["# Three things that no recipe can check", "**The patients must be new to the model:** not used to fit it, choose features or tune it.", "**The threshold must be chosen beforehand,** or the results are optimistic.", "**The patients must resemble those on whom the model will be used.**"]
# ### Three things that no recipe can check
#
# - **The patients must be new to the model.** They took no part in fitting it, in choosing its features or in tuning it ([lecture 7](../07_holdout.ipynb)). Predictions from cross-validation will do, if every step was repeated inside each fold ([lecture 8](../08_cross_validation_bootstrap.ipynb)). The intervals then leave out the variation that comes from refitting, so they may be too narrow.
# - **The threshold must be chosen beforehand.** One that was picked because it did well on these patients gives optimistic results.
# - **The patients must resemble those on whom the model will be used.** If you sampled the sick and the healthy separately, your prevalence is artificial, and so are the predictive values, the calibration and the net benefit.

# %% [markdown] slide=[]
# ## Step 2. Reading a spreadsheet
#
# All five recipes use the functions in this step. Run them as they are.
#
# `read_sheet` asks the package to find the table with your headings, and to return each cell as text. It leaves out a row if any column that we need is blank, and prints how many rows that affects.

# %% slide=[]
BLANKS = ["", "na", "n/a", "#n/a", "nan", "null", "?", "."]  # add yours, such as "999"


def read_sheet(file: str, headings: list) -> tuple[pd.DataFrame, pd.DataFrame]:
    """The rows that have a value under every heading, and the rows that are left out."""
    headings = [heading for heading in headings if heading is not None]
    cells = reports.read_predictions(file, outcome=headings[0], risk=headings[1:], as_text=True)
    is_blank = cells[headings].map(str.lower).isin(BLANKS)
    is_left_out = is_blank.any(axis=1)
    print(f"{len(cells)} rows: {np.sum(~is_left_out)} used, {is_left_out.sum()} left out")
    for heading in headings:
        print(f"  blank under {heading!r}: {is_blank[heading].sum()}")
    if is_left_out.all():
        raise ValueError("Every row has a blank, so there is nothing to evaluate.")
    return cells[~is_left_out], cells[is_left_out]


# %% [markdown] slide=[]
# Any other surprise stops the recipe, because a guess could change your results without your knowing. `require` raises an error that names the first cell to break a rule, by its row number in your spreadsheet. One such rule is that each patient has one row, as most of our intervals would be too narrow otherwise. Another is that a row of totals is not a patient.

# %% slide=[]
def require(is_fine: pd.Series, cells: pd.Series, rule: str) -> None:
    """Stop at the first cell that is not fine."""
    faulty = cells[~is_fine]
    if len(faulty) > 0:
        where = f"Row {faulty.index[0]} has {faulty.iloc[0]!r} under {cells.name!r}"
        raise ValueError(f"{where}, but {rule}. Rows like this: {len(faulty)}.")


def require_one_row_each(sheet: pd.DataFrame, patient: str | None) -> None:
    """Stop at a row of totals, or if a patient occurs twice."""
    first_column = sheet.iloc[:, 0]
    is_total = first_column.str.lower().isin(["total", "sum", "mean", "average"])
    is_repeated = first_column.duplicated(keep=False)  # a label that several patients have
    require(~is_total | is_repeated, first_column, "every row must be a patient")
    if patient is not None:
        is_first = ~sheet[patient].duplicated()
        require(is_first, sheet[patient], "so has an earlier row. Keep one row for each patient")


# %% [markdown] slide=[]
# Labels are translated by a dictionary that you supply, such as `{"malignant": 1, "benign": 0}`. Capitals do not matter. A label that is not in the dictionary, such as "unclear" or a misspelling, is an error.

# %% slide=[]
def as_labels(cells: pd.Series, meanings: dict) -> np.ndarray:
    """What each cell's label means."""
    meanings = {str(label).lower(): meaning for label, meaning in meanings.items()}
    labels = cells.str.lower().str.replace(r"^(\d+)[.,]0+$", r"\1", regex=True)  # 1.0 is 1
    require(labels.isin(meanings), cells, f"your settings name only {list(meanings)}")
    return np.array([meanings[label] for label in labels])


def as_yes_or_no(cells: pd.Series, meanings: dict) -> np.ndarray:
    """1 or 0 for each cell's label."""
    if set(meanings.values()) != {0, 1}:
        raise ValueError(f"In {meanings}, each label must mean 1 or 0, and both must occur.")
    return as_labels(cells, meanings)


# %% [markdown] slide=[]
# Numbers may have a decimal point or a decimal comma. That makes `1,200` and `1.200` ambiguous, as each could be 1.2 or 1200, so we stop if no other cell in the column settles the question. A value such as `<0.01` also stops the recipe: decide on a number for it, and say so in your methods.

# %% slide=[]
def as_numbers(cells: pd.Series) -> np.ndarray:
    """The number in each cell."""
    numbers = pd.to_numeric(cells.str.replace(",", "."), errors="coerce")  # NaN if unreadable
    require(np.isfinite(numbers), cells, "it must be a plain number")
    has_comma = cells.str.contains(",")
    has_point = cells.str.contains(".", regex=False)
    if has_point.any():
        require(~has_comma, cells, "other cells in that column have a decimal point")
    has_mark = has_comma | has_point
    like_thousands = cells.str.fullmatch(r"-?[1-9]\d{0,2}[.,]\d{3}")  # 1,200 or 1.200
    if like_thousands[has_mark].all():
        advice = "Format the column without thousands separators, or with four decimals"
        require(~has_mark, cells, f"that may be a decimal or a thousand and more. {advice}")
    return numbers.to_numpy(dtype=float)


# %% [markdown] slide=[]
# A risk may be written as `0.25` or as `25%`, but in the same way throughout its column.

# %% slide=[]
def as_risks(cells: pd.Series) -> np.ndarray:
    """The risk in each cell, from 0 to 1."""
    has_sign = cells.str.endswith("%")
    in_percent = has_sign.any() or "%" in cells.name
    if in_percent:
        advice = "Add them, or divide by 100 and take any % out of the heading"
        require(has_sign, cells, f"in a column of percentages all cells need a % sign. {advice}")
    digits = cells.str.removesuffix("%").str.strip().str.replace(",", ".")
    risk = pd.to_numeric(digits, errors="coerce") / (100 if in_percent else 1)
    require(risk.between(0, 1), cells, "a risk lies from 0 to 1, as 0.25 or 25% does")
    return risk.to_numpy(dtype=float)


# %% [markdown] slide=[]
# Each result is an estimate with the lower and upper limit of its 95% confidence interval (CI). Some come from the bootstrap, and the package refuses an interval that would be too narrow. We then give the estimate alone.

# %% slide=[]
def bootstrapped(measure: Callable, actual: np.ndarray, predicted: np.ndarray) -> tuple:
    """A measure with its bootstrap interval, or with NaN for limits that cannot be trusted."""
    estimate = measure(actual, predicted)
    try:
        return inference.bootstrap_interval(measure, actual, predicted)
    except ValueError:
        print(f"No interval for {measure.__name__}: too few patients, or too few errors.")
        return estimate, np.nan, np.nan


# %% [markdown] slide=[]
# Last, two functions present the results.

# %% slide=[]
def as_table(results: dict) -> pd.DataFrame:
    """A row for each result."""
    return pd.DataFrame.from_dict(results, orient="index", columns=["estimate", "low", "high"])


def in_words(result: pd.Series, decimals: int = 2) -> str:
    """A result as a paper prints it."""
    estimate, low, high = [f"{number:.{decimals}f}" for number in result]
    if np.isnan(result["estimate"]):
        return "not defined for these data"
    if np.isnan(result["low"]):
        return f"{estimate} (no reliable interval)"
    return f"{estimate} (95% CI {low} to {high})"


# %% [markdown] slide=["# Recipe 1: name your columns and threshold", "Two models predict coronary disease. The new one uses an exercise test.", "The threshold is the risk from which you would act."]
# ## Recipe 1. Risks of a yes-or-no outcome, from one model or two
#
# In the example, two models that were fitted in Cleveland give risks of coronary disease to patients in Hungary and Long Beach. The new model uses an exercise test, and the old one does not.
#
# The threshold is the risk from which you would act. A threshold of 0.2 says that you would accept four needless angiograms to find one patient with disease. If a patient has several rows, this recipe allows for that in its intervals, provided that you name the column of patients.

# %% slide=["@code 1 rows 2-8"]
# Your settings for recipe 1
file = EXAMPLES / "heart_risks.csv"  # for your own: file = "my_study.xlsx"
patient = "patient"  # the heading of the patients' numbers, or None
outcome = "angiogram"
outcome_labels = {"disease": 1, "no disease": 0}  # 1 means that the outcome occurred
model = "new_risk"
rivals = ["old_risk"]  # the headings of other risks or 0/1 rules to compare it with, or []
threshold = 0.2

# %% slide=["# Look at who was left out before you read any result", "Every recipe leaves out the rows that have a blank, and counts them.", "@output 1 rows 1-5"]
headings = [model, *np.atleast_1d(rivals).tolist()]  # one rival may come without brackets
sheet, left_out = read_sheet(file, [outcome, patient, *headings])
sick = as_yes_or_no(sheet[outcome], outcome_labels)
risks = {heading: as_risks(sheet[heading]) for heading in headings}
if np.isin(risks[model], [0, 1]).all():
    raise ValueError(f"{model!r} holds only 0 and 1. Use recipe 2 for a yes-or-no test.")
print("outcomes of those used:", sheet[outcome].value_counts().to_dict())
print("outcomes of those left out:", left_out[outcome].value_counts().to_dict())

# %% [markdown] slide=["These 57 patients have a missing or incomplete exercise test.", "So the results hold only for patients who can do that test."]
# Look at who was left out before you read any result. In the example they are 57 patients whose exercise test is missing or incomplete, so the results hold only for patients who can do that test. Both models are judged on the same patients, which keeps the comparison fair.
#
# `reports.report` computes the measures of lecture 10.

# %% slide=[]
groups = None if patient is None else sheet[patient].to_numpy()
report = reports.report(sick, risks, threshold=threshold, groups=groups)
report.show("table")

# %% slide=["# Recipe 1 shows ranking, calibration and net benefit", "@figure"]
# Figure: Four panels for the models: their risks by outcome, their ROC curves, their calibration
# and their decision curves.
report.show("figure")

# %% [markdown] slide=["A model helps only if its net benefit exceeds that of treating all, and of treating none."]
# The AUC says how well the risks rank the patients. O/E and the calibration slope should be near 1. A model helps only if its net benefit exceeds both that of treating everyone and 0, which is that of treating nobody. To compare two models, read the interval of their difference, and not whether their own intervals overlap.

# %% slide=["# The new model ranks better, but may add no net benefit", "Recipe 1 ends by comparing the new model with its rival:", "@output 1 rows 8-9", "To compare two models, read the interval of their difference.", "Do not ask whether their own intervals overlap."]
table = report.table.loc[model]
print(f"We evaluated {len(sheet)} records, {sick.sum()} of them with the outcome,")
print(f"and left out {len(left_out)} with missing values.")
print(f"The AUC of {model} was {in_words(table.loc['AUC'])},")
print(f"its O/E was {in_words(table.loc['O/E'])},")
print(f"and its calibration slope was {in_words(table.loc['calibration slope'])}.")
print(f"At a threshold of {threshold}, net benefit was {in_words(table.loc['net benefit'], 3)},")
print(f"and minus that of treating all, {in_words(table.loc['gain over treating all'], 3)}.")
for rival in headings[1:]:
    differences = report.table.loc[f"{model} − {rival}"]
    for measure in differences.index.intersection(["AUC", "net benefit"]):  # a rule has no AUC
        print(f"Its {measure} minus that of {rival} was {in_words(differences.loc[measure], 3)}.")

# %% [markdown] slide=[]
# To keep the whole report as a web page, with a description of its methods, run `report.save("my_report.html")` in a new cell.

# %% [markdown] slide=["# Recipe 2: give a test's threshold, and your prevalence", "Thyroid-stimulating hormone (TSH) is positive from 10 mU/L.", "State the prevalence among the people whom you mean to test."]
# ## Recipe 2. A yes-or-no test, or a marker with a threshold
#
# In the example, the marker is thyroid-stimulating hormone (TSH), and the test is positive from 10 mU/L. If your test already says positive or negative, give its labels in `test_labels`; `threshold` and `higher_is_sick` are then ignored.
#
# Predictive values depend on the prevalence ([lecture 3](../03_sensitivity_specificity.ipynb)). So state the prevalence among the people whom you mean to test, which may differ from that in your study. The example supposes 1%.

# %% slide=["@code 1 rows 4-10"]
# Your settings for recipe 2
file = EXAMPLES / "thyroid_marker.csv"  # for your own: file = "my_study.xlsx"
patient = "patient"  # the heading of the patients' numbers, or None
outcome = "diagnosis"
outcome_labels = {"hypothyroid": 1, "not hypothyroid": 0}  # 1 means sick
test = "TSH"
test_labels = None  # for a yes-or-no test: {"positive": 1, "negative": 0}
threshold = 10  # a marker that is exactly on the threshold counts as positive
higher_is_sick = True  # False if low values suggest the disease
prevalence = 0.01  # or None, for the prevalence in your study

# %% slide=[]
sheet, left_out = read_sheet(file, [outcome, patient, test])
require_one_row_each(sheet, patient)
sick = as_yes_or_no(sheet[outcome], outcome_labels)
print("outcomes of those used:", sheet[outcome].value_counts().to_dict())
print("outcomes of those left out:", left_out[outcome].value_counts().to_dict())
if sick.min() == sick.max():
    raise ValueError("The sheet must hold both sick and healthy patients.")
if prevalence is None:
    prevalence = sick.mean()
if not 0 < prevalence < 1:
    raise ValueError("The prevalence must lie between 0 and 1. Write 5% as 0.05.")

# %% [markdown] slide=[]
# In the example, all but one of the 468 patients without a TSH result were healthy, so those who were tested are a selected group. Report how many patients had no result or an unclear one. A test that often fails is less useful than its sensitivity suggests.
#
# Next we turn the marker into a result, and count the 2 × 2 table. If low values suggest the disease, we change the marker's sign, so that a higher score is always more suspicious.

# %% slide=[]
is_marker = test_labels is None
if is_marker:
    sign = 1 if higher_is_sick else -1
    score = sign * as_numbers(sheet[test])
    positive = (score >= sign * threshold).astype(int)
else:
    positive = as_yes_or_no(sheet[test], test_labels)
tp, fp, fn, tn = metrics.counts(sick, positive)
print(f"TP {tp}, FP {fp}, FN {fn}, TN {tn}")
if positive.min() == positive.max():
    raise ValueError("Everyone has the same result. Check threshold and test_labels.")


# %% [markdown] slide=[]
# A **likelihood ratio** says how many times as often the sick get a result as the healthy do. There is one for a positive result, LR+, and one for a negative result, LR−.
#
# We build its interval on the logarithm of the ratio, which is closer to a normal distribution. Adding a half to each count keeps the standard error finite when a count is 0. If the ratio itself is then 0 or infinite, the interval is extended to reach it.

# %% slide=[]
def likelihood_ratio(in_sick: int, n_sick: int, in_healthy: int, n_healthy: int) -> np.ndarray:
    """The likelihood ratio of a result that this many of the sick and of the healthy got."""
    with np.errstate(divide="ignore", invalid="ignore"):  # dividing by 0 gives infinity
        ratio = np.divide(in_sick / n_sick, in_healthy / n_healthy)
    a, n_a, b, n_b = np.array([in_sick, n_sick, in_healthy, n_healthy]) + 0.5
    centre = np.log((a / n_a) / (b / n_b))
    standard_error = np.sqrt(1 / a - 1 / n_a + 1 / b - 1 / n_b)
    low = np.exp(centre - 1.96 * standard_error)
    high = np.exp(centre + 1.96 * standard_error)
    return np.array([ratio, min(ratio, low), max(ratio, high)])


# %% [markdown] slide=[]
# Multiplying the odds of disease by a likelihood ratio gives the odds after that result. On the logit scale, this means adding the ratio's logarithm. Doing the same with the ratio's two limits gives an interval for the predictive value at your prevalence, which we treat as known.

# %% slide=[]
def risk_after(ratio: np.ndarray, prevalence: float) -> np.ndarray:
    """The risk of disease after a result with this likelihood ratio."""
    with np.errstate(divide="ignore"):  # the logarithm of 0 is minus infinity
        return expit(logit(prevalence) + np.log(ratio))  # expit is the sigmoid


lr_positive = likelihood_ratio(tp, tp + fn, fp, fp + tn)
lr_negative = likelihood_ratio(fn, tp + fn, tn, fp + tn)
npv, npv_high, npv_low = 1 - risk_after(lr_negative, prevalence)  # 1 - risk swaps the limits

# %% slide=[]
results = {
    "sensitivity": inference.wilson_interval(tp, tp + fn),
    "specificity": inference.wilson_interval(tn, tn + fp),
    "LR+": lr_positive,
    "LR−": lr_negative,
    "PPV in this study": inference.wilson_interval(tp, tp + fp),
    "NPV in this study": inference.wilson_interval(tn, tn + fn),
    "PPV at your prevalence": risk_after(lr_positive, prevalence),
    "NPV at your prevalence": (npv, npv_low, npv_high),
}
if is_marker:
    results["AUC"] = inference.auc_interval(sick, score)
table = as_table(results)
table.round(4)

# %% slide=["# Recipe 2 gives the risk after a result, at any prevalence", "@figure"]
# Figure: The two-by-two table of the test, beside the risk of disease after a positive and after a
# negative result at every prevalence, with their intervals.
_, (left, right) = plt.subplots(1, 2, figsize=(10.5, 4.4), width_ratios=[2, 3])
plots.plot_confusion_matrix(sick, positive, names={0: "healthy", 1: "sick"}, ax=left)
left.set_title("The patients in the study")
prevalences = np.linspace(0.001, 0.999, 500)
for name, ratio, colour in [
    ("after a positive result (PPV)", lr_positive, plots.SICK),
    ("after a negative result (1 − NPV)", lr_negative, plots.HEALTHY),
]:
    after, low, high = risk_after(ratio[:, None], prevalences)
    right.plot(prevalences, after, color=colour, label=name)
    right.fill_between(prevalences, low, high, color=colour, alpha=0.2, linewidth=0)
right.axvline(prevalence, linestyle="--", color=plots.GREY, label="your prevalence")
right.set(xlabel="Prevalence", ylabel="Risk of disease, with 95% CI", xlim=(-0.02, 1), ylim=(0, 1))
right.set_title("What a result means at each prevalence")
plots.legend_below(right, columns=2)
plt.show()

# %% [markdown] slide=["This assumes that sensitivity and specificity stay the same in the new setting."]
# In the example, the PPV at a prevalence of 1% is far below the PPV in the study. The conversion assumes that sensitivity and specificity stay the same in the new setting, which a different case mix can upset ([lecture 5](../05_roc_curves.ipynb)). An AUC below 0.5 usually means that `higher_is_sick` is the wrong way round.

# %% slide=["# Report the predictive values at your prevalence", "@output", "In the study itself the PPV was 0.5154, far above that at 1%."]
print(f"We evaluated {test} in {len(sheet)} patients, of whom {tp + fn} had the disease,")
print(f"and left out {len(left_out)} with missing values.")
print(f"The sensitivity was {in_words(table.loc['sensitivity'])},")
print(f"and the specificity was {in_words(table.loc['specificity'])}.")
print(f"At a prevalence of {100 * prevalence:.3g}%,")
print(f"the PPV would be {in_words(table.loc['PPV at your prevalence'])},")
print(f"and the NPV would be {in_words(table.loc['NPV at your prevalence'], 4)}.")

# %% [markdown] slide=["# Recipe 3: a predicted number needs its unit", "A linear regression predicts a score of diabetes progression, one year ahead.", "The actual and the predicted values must be in the same unit."]
# ## Recipe 3. A predicted number
#
# In the example, a linear regression predicts a score of diabetes progression, one year ahead, for patients who were held out. The actual and the predicted values must be in the same unit.

# %% slide=["@code 1 rows 4-6"]
# Your settings for recipe 3
file = EXAMPLES / "diabetes_numbers.csv"  # for your own: file = "my_study.xlsx"
patient = "patient"  # the heading of the patients' numbers, or None
outcome = "progression"
prediction = "predicted"
unit = "points"

# %% slide=[]
sheet, left_out = read_sheet(file, [outcome, patient, prediction])
require_one_row_each(sheet, patient)
actual = as_numbers(sheet[outcome])
predicted = as_numbers(sheet[prediction])
print(f"actual values run from {actual.min():g} to {actual.max():g}")
print(f"predictions run from {predicted.min():g} to {predicted.max():g}")


# %% [markdown] slide=["A code for “missing”, such as 999, would count as a real value."]
# Check those ranges. A code for "missing", such as 999, would count as a real value, and a single one can dominate the RMSE.
#
# The MAE and the RMSE are the typical size of an error ([lecture 1](../01_regression_errors.ipynb)). R² is the proportion of squared error that the model removes, compared with predicting the mean for everyone. As there, an error is the actual value minus the prediction. The **bias** is the mean error with its sign, so above 0 the predictions are too low on average. Each gets a bootstrap interval.

# %% slide=[]
def r_squared(actual: np.ndarray, predicted: np.ndarray) -> float:
    """One minus the squared error relative to that of the mean."""
    return 1 - metrics.rse(actual, predicted)


def bias(actual: np.ndarray, predicted: np.ndarray) -> float:
    """The mean of actual minus predicted."""
    return np.mean(actual - predicted)


# %% slide=[]
measures = {"MAE": metrics.mae, "RMSE": metrics.rmse, "R²": r_squared, "bias": bias}
results = {}
for name, measure in measures.items():
    results[name] = bootstrapped(measure, actual, predicted)
table = as_table(results)
decimals = 2
while 0 < table.estimate["MAE"] < 10 ** (1 - decimals):  # small units need more decimals
    decimals += 1
table.round(decimals)

# %% slide=["# The errors should form a level band around 0", "@figure"]
# Figure: Each patient's actual value against the prediction, with the line of equality, and each
# patient's error against the prediction, with the bias.
_, (left, right) = plt.subplots(1, 2, figsize=(10, 4.6))
ends = [min(actual.min(), predicted.min()), max(actual.max(), predicted.max())]
left.plot(predicted, actual, "o", markersize=4, alpha=0.5)
left.plot(ends, ends, "--", color=plots.GREY, linewidth=1, label="perfect prediction")
left.set(xlabel=f"Predicted ({unit})", ylabel=f"Actual ({unit})", aspect=1)
left.set_title("Actual against predicted")
right.plot(predicted, actual - predicted, "o", markersize=4, alpha=0.5)
right.axhline(0, linestyle="--", color=plots.GREY, linewidth=1)
right.axhline(table.estimate["bias"], color="black", linewidth=1, label="bias")
right.set(xlabel=f"Predicted ({unit})", ylabel=f"Actual − predicted ({unit})")
right.set_title("The error at each prediction")
plots.legend_below(left)
plots.legend_below(right)
plt.show()

# %% [markdown] slide=["The **bias** is the mean error. It would hide a slope or a curve."]
# On the right, the errors should form a level band around 0. A slope or a curve means that the predictions are too high in one range and too low in another, which the bias alone would hide. Whether the MAE is small enough is a clinical question: compare it with the smallest difference that would change a decision.

# %% slide=["# Recipe 3 gives the size of the errors, and their bias", "@output", "Compare the mean absolute error with the smallest difference that would change a decision."]
print(f"We evaluated {len(sheet)} patients, and left out {len(left_out)} with missing values.")
print(f"In {unit}, the mean absolute error was {in_words(table.loc['MAE'], decimals)},")
print(f"the root mean squared error was {in_words(table.loc['RMSE'], decimals)},")
print(f"and the mean of actual minus predicted was {in_words(table.loc['bias'], decimals)}.")
print(f"R² was {in_words(table.loc['R²'])}.")

# %% [markdown] slide=["# Recipe 4: list every class, in the order to be shown", "A model chooses among six skin diseases."]
# ## Recipe 4. Three or more classes
#
# In the example, a logistic regression chooses among six skin diseases from the examination alone. Each patient's prediction comes from ten-fold cross-validation. List every class, in the order in which you want them shown.

# %% slide=["@code 1 rows 4-13"]
# Your settings for recipe 4
file = EXAMPLES / "skin_classes.csv"  # for your own: file = "my_study.xlsx"
patient = "patient"  # the heading of the patients' numbers, or None
outcome = "diagnosis"
prediction = "predicted"
classes = [
    "psoriasis",
    "lichen planus",
    "seborrheic dermatitis",
    "chronic dermatitis",
    "pityriasis rosea",
    "pityriasis rubra pilaris",
]

# %% slide=[]
sheet, left_out = read_sheet(file, [outcome, patient, prediction])
require_one_row_each(sheet, patient)
names = [str(name) for name in classes]
actual = as_labels(sheet[outcome], dict(zip(names, names)))
predicted = as_labels(sheet[prediction], dict(zip(names, names)))
print("classes of those left out:", left_out[outcome].value_counts().to_dict())

# %% [markdown] slide=[]
# We judge each class against all the others together, as in [lecture 2](../02_confusion_matrix.ipynb). That gives each class a 2 × 2 table, and each proportion gets a Wilson interval.

# %% slide=[]
results = {}
for name in names:
    tp, fp, fn, tn = metrics.counts(actual == name, predicted == name)
    results[f"{name}: sensitivity"] = inference.wilson_interval(tp, tp + fn)
    results[f"{name}: specificity"] = inference.wilson_interval(tn, tn + fp)
    results[f"{name}: PPV"] = inference.wilson_interval(tp, tp + fp)
by_class = as_table(results)
by_class.round(2)

# %% [markdown] slide=[]
# Accuracy gives every patient the same weight, so the common classes dominate it. **Balanced accuracy**, the mean of the sensitivities, gives every class the same weight ([lecture 9](../09_multiclass_semi_supervised.ipynb)). Each sensitivity comes from different patients, so we can combine their intervals: square the distances from the estimates to their limits, add them, take the root, and divide by the number of classes.

# %% slide=[]
present = np.unique(actual)  # a class without patients has no sensitivity
sensitivities = by_class.loc[[f"{name}: sensitivity" for name in present]]
balanced = sensitivities.estimate.mean()
below = np.sqrt(np.sum((sensitivities.estimate - sensitivities.low) ** 2)) / len(present)
above = np.sqrt(np.sum((sensitivities.high - sensitivities.estimate) ** 2)) / len(present)


# %% [markdown] slide=[]
# Macro-F1 is the mean of the classes' F1 scores. Its bootstrap interval needs 20 patients in each class. If your model can answer "unsure", list that among the classes. It then counts as a wrong answer, and does not enter either mean as a class of its own.

# %% slide=[]
def macro_f1(actual: np.ndarray, predicted: np.ndarray) -> float:
    """The mean F1 of the classes that the patients really have."""
    return np.mean([metrics.f1(actual == name, predicted == name) for name in np.unique(actual)])


results = {
    "accuracy": inference.wilson_interval(np.sum(actual == predicted), len(actual)),
    "balanced accuracy": (balanced, balanced - below, balanced + above),
    "macro-F1": bootstrapped(macro_f1, actual, predicted),
}
table = as_table(results)
table.round(2)

# %% slide=["# Report the matrix as well as the averages", "@figure"]
# Figure: The confusion matrix, with a row for each actual class and a column for each predicted
# class, and the number of patients in each cell.
ax = plots.plot_confusion_matrix(actual, predicted, labels=names)
ax.set_title("Which classes are mistaken for which")
plt.show()

# %% [markdown] slide=["Two models with the same accuracy can make different mistakes.", "Some mistakes do more harm than others."]
# Report the matrix as well as the averages. Two models with the same accuracy can make different mistakes, and some mistakes do more harm than others.

# %% slide=["# Recipe 4 gives three averages, and the weakest class", "@output 1 rows 3-6", "**Accuracy** gives every patient the same weight, so the common classes dominate it.", "**Balanced accuracy** is the mean of the classes' sensitivities.", "**Macro-F1** is the mean of their F1 scores."]
least_found = present[sensitivities.estimate.argmin()]
print(f"We evaluated {len(sheet)} patients in {len(present)} classes,")
print(f"and left out {len(left_out)} with missing values.")
print(f"The accuracy was {in_words(table.loc['accuracy'])},")
print(f"the balanced accuracy was {in_words(table.loc['balanced accuracy'])},")
print(f"and the macro-F1 was {in_words(table.loc['macro-F1'])}.")
lowest = by_class.loc[f"{least_found}: sensitivity"]
print(f"The sensitivity was lowest for {least_found}, at {in_words(lowest)}.")

# %% [markdown] slide=["# Recipe 5: give the follow-up, the status and the horizon", "The **horizon** is the date that the model predicts for, in the unit of the follow-up."]
# ## Recipe 5. Risks by a date, with censoring
#
# In the example, a model from Rotterdam gives the German women of step 1 their risk of recurrence or death within five years. You need three columns: how long each patient was followed, whether that ended in the event, and the predicted risk of the event by the **horizon**. If your model gives the chance of *surviving*, subtract it from 1 in the sheet.
#
# The horizon must be the one that the model predicts for, in the same unit as the follow-up. Five years is 60 if your column counts months, and 1826 if it counts days. The threshold is the risk from which you would treat, as in recipe 1. The example takes 0.23 from the paper that evaluated this model.

# %% slide=["@code 1 rows 4-10"]
# Your settings for recipe 5
file = EXAMPLES / "breast_follow_up.csv"  # for your own: file = "my_study.xlsx"
patient = "patient"  # the heading of the patients' numbers, or None
follow_up = "years"
status = "status"
status_labels = {"recurred or died": 1, "censored": 0}  # 1 means that the event occurred
model = "five_year_risk"
horizon = 5
unit = "years"
threshold = 0.23

# %% slide=[]
sheet, left_out = read_sheet(file, [status, patient, follow_up, model])
require_one_row_each(sheet, patient)
time = as_numbers(sheet[follow_up])
require(time >= 0, sheet[follow_up], "follow-up cannot be negative")
event = as_yes_or_no(sheet[status], status_labels) == 1
risk = as_risks(sheet[model])
print("status of those used:", sheet[status].value_counts().to_dict())
print("status of those left out:", left_out[status].value_counts().to_dict())

# %% [markdown] slide=["The recipe assumes that leaving the study was unrelated to the outcome.", "If death can rule your event out, it is a **competing risk** and not censoring: see lab 2."]
# Censored patients are not left out. The methods below let those who stayed stand in for them, which assumes that leaving the study was unrelated to the outcome. They also assume that nothing can rule the event out. If your event is recurrence alone, and many patients die first, death is a *competing risk*: read the end of lab 2, and do not code those deaths as censored.
#
# The next code counts what is known at the horizon. Compare its output with what you know of your study: a horizon in the wrong unit gives wrong results.

# %% slide=[]
n_events = np.sum(event & (time <= horizon))
n_censored = np.sum(~event & (time < horizon))
n_event_free = len(time) - n_events - n_censored
print(f"follow-up runs from {time.min():g} to {time.max():g} {unit}")
print(f"at {horizon}: {n_events} events, {n_event_free} event-free, {n_censored} censored earlier")
if n_events < 10:
    raise ValueError(f"Under 10 events by {horizon} {unit}. Is the horizon in the right unit?")
if n_event_free < 10:
    raise ValueError(f"Under 10 patients reach {horizon} {unit}. Follow-up ends at {time.max():g}.")
if len(time) > 5000:
    raise ValueError("Over 5,000 patients would take hours here. Use scikit-survival instead.")
if not 0 < threshold < 1:
    raise ValueError("The threshold must lie between 0 and 1. Write 20% as 0.2.")


# %% [markdown] slide=[]
# ### The functions of lab 2
#
# Lab 2 builds and explains each of these. The first two give the Kaplan–Meier risk by the horizon.

# %% slide=[]
def kaplan_meier(time: np.ndarray, event: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Each time at which an event happened, and the chance of being event-free just after it."""
    steps, events = np.unique(time[event], return_counts=True)  # the times, and how many at each
    at_risk = (time >= steps[:, None]).sum(axis=1)
    return steps, np.cumprod(1 - events / at_risk)  # cumprod: the product so far


def risk_by(time: np.ndarray, event: np.ndarray, horizon: float) -> float:
    """The Kaplan–Meier risk of an event up to and including the horizon."""
    steps, survival = kaplan_meier(time, event)
    so_far = survival[steps <= horizon]
    if len(so_far) == 0:  # nobody has had an event yet
        return 0.0
    return 1 - so_far[-1]


# %% [markdown] slide=[]
# SciPy supplies that risk's interval, for the figure. O/E divides the risk by the mean prediction.

# %% slide=[]
def risk_interval(time: np.ndarray, event: np.ndarray, horizon: float) -> tuple:
    """SciPy's Kaplan–Meier risk by the horizon, and the limits of its 95% confidence interval."""
    censored = ~event | (time > horizon)
    curve = ecdf(CensoredData.right_censored(np.minimum(time, horizon), censored)).cdf
    low, high = curve.confidence_interval()
    return tuple(float(line.evaluate(horizon)) for line in (curve, low, high))


def oe_ratio(time: np.ndarray, event: np.ndarray, risk: np.ndarray, horizon: float) -> float:
    """The Kaplan–Meier risk by the horizon, divided by the mean predicted risk."""
    return risk_by(time, event, horizon) / risk.mean()


# %% [markdown] slide=[]
# Harrell's C asks how often, of two patients, the one with the earlier event had the higher risk.

# %% slide=[]
def harrell_c(time: np.ndarray, event: np.ndarray, risk: np.ndarray, horizon: float) -> float:
    """The proportion of usable pairs in which the earlier event had the higher risk."""
    sick = event & (time <= horizon)
    sick_time = time[sick][:, None]  # the grids have a row per event, and a column per patient
    sick_risk = risk[sick][:, None]
    usable = (sick_time < time) | ((sick_time == time) & ~event)
    concordant = (sick_risk > risk) + 0.5 * (sick_risk == risk)
    return concordant[usable].mean()


# %% [markdown] slide=[]
# The AUC and the Brier score need a yes or no for each patient at the horizon. So each censored patient's weight passes to those who were followed for longer. Other programs may give slightly different values if many times are tied.

# %% slide=[]
def censoring_weights(time: np.ndarray, event: np.ndarray, horizon: float) -> np.ndarray:
    """How many patients each one represents: 0 if censored before the horizon."""
    weight = np.ones(len(time))
    censored = ~event & (time < horizon)
    for t in np.unique(time[censored]):  # from the earliest
        leaving = censored & (time == t)
        staying = time > t
        weight[staying] += weight[leaving].sum() / staying.sum()
        weight[leaving] = 0
    return weight


# %% slide=[]
def auc_at(time: np.ndarray, event: np.ndarray, risk: np.ndarray, horizon: float) -> float:
    """The AUC for an event by the horizon, weighted for censoring."""
    weight = censoring_weights(time, event, horizon)
    sick = event & (time <= horizon)
    sick_risk = risk[sick][:, None]
    concordant = (sick_risk > risk[~sick]) + 0.5 * (sick_risk == risk[~sick])
    pair_weight = weight[sick][:, None] * weight[~sick]
    return np.average(concordant, weights=pair_weight)


def brier_at(time: np.ndarray, event: np.ndarray, risk: np.ndarray, horizon: float) -> float:
    """The Brier score for an event by the horizon, weighted for censoring."""
    sick = event & (time <= horizon)
    return np.average((risk - sick) ** 2, weights=censoring_weights(time, event, horizon))


# %% [markdown] slide=[]
# The calibration slope is the weight that the model's own score gets in a Cox model. Below 1, the risks are too extreme.

# %% slide=[]
def excess_score(b: float, time: np.ndarray, sick: np.ndarray, score: np.ndarray) -> float:
    """Over all events, the total of the patient's score minus the average of those at risk."""
    at_risk = time >= time[sick][:, None]  # a row per event, and a column per patient
    hazard = at_risk * np.exp(b * score)  # 0 for a patient who is no longer at risk
    average = (hazard * score).sum(axis=1) / hazard.sum(axis=1)
    return np.sum(score[sick] - average)


# %% slide=[]
def calibration_slope(
    time: np.ndarray, event: np.ndarray, risk: np.ndarray, horizon: float
) -> float:
    """The weight of the score in a Cox model of the events up to the horizon."""
    score = np.log(-np.log(1 - risk))
    sick = event & (time <= horizon)
    return brentq(excess_score, -10, 10, args=(time, sick, score))


# %% [markdown] slide=[]
# Net benefit takes the Kaplan–Meier risk of the patients whom the model would treat.

# %% slide=[]
def net_benefit(
    time: np.ndarray, event: np.ndarray, risk: np.ndarray, horizon: float, threshold: float
) -> float:
    """Needed treatments per patient, minus the harm of the needless ones."""
    treated = risk >= threshold
    r = risk_by(time[treated], event[treated], horizon)
    harm = threshold / (1 - threshold)
    return treated.mean() * (r - (1 - r) * harm)


# %% slide=[]
def over_treat_all(
    time: np.ndarray, event: np.ndarray, risk: np.ndarray, horizon: float, threshold: float
) -> float:
    """The model's net benefit minus that of treating everyone."""
    everyone = net_benefit(time, event, np.ones(len(time)), horizon, threshold)
    return net_benefit(time, event, risk, horizon, threshold) - everyone


# %% [markdown] slide=[]
# Every measure gets its interval from 1,000 bootstrap samples of the patients.

# %% slide=[]
def bootstrap_ci(
    measure: Callable, time: np.ndarray, event: np.ndarray, risk: np.ndarray, horizon: float
) -> tuple[float, float, float]:
    """A measure's value, and the limits of its 95% bootstrap confidence interval."""
    rng = np.random.default_rng(0)
    values = []
    for _ in range(1000):
        drawn = rng.integers(len(time), size=len(time))  # positions, drawn with replacement
        values.append(measure(time[drawn], event[drawn], risk[drawn], horizon))
    low, high = np.percentile(values, [2.5, 97.5])
    return measure(time, event, risk, horizon), low, high


# %% [markdown] slide=[]
# ### The results
#
# The next steps take up to a minute for 700 patients, and about four times as long for twice as many. A risk of exactly 0 or 1 has no score in a Cox model, and identical risks have no slope, so the slope is then left out.

# %% slide=[]
measures = {
    "Harrell's C": harrell_c,
    "AUC at the horizon": auc_at,
    "Brier score": brier_at,
    "O/E": oe_ratio,
    "net benefit": partial(net_benefit, threshold=threshold),
    "minus treating all": partial(over_treat_all, threshold=threshold),
}
results = {}
for name, measure in measures.items():
    results[name] = bootstrap_ci(measure, time, event, risk, horizon)

# %% slide=[]
if 0 < risk.min() < risk.max() < 1:
    try:
        results["calibration slope"] = bootstrap_ci(calibration_slope, time, event, risk, horizon)
    except ValueError:
        print("No calibration slope: in some bootstrap samples it lies beyond -10 or 10.")
else:
    print(f"No calibration slope: the risks run from {risk.min():g} to {risk.max():g}.")
table = as_table(results)
for name in ["Harrell's C", "AUC at the horizon"]:
    if table.high[name] == 1:  # so few pairs are in the wrong order that a sample can lack them all
        table.loc[name, ["low", "high"]] = np.nan
table.round(3)

# %% slide=["# A model can be well calibrated and change no decision", "@figure"]
# Figure: The observed Kaplan–Meier risk against the predicted risk in up to five groups, with
# intervals, beside the net benefit of the model, of treating all and of treating none.
_, (left, right) = plt.subplots(1, 2, figsize=(10, 4.8))
edges = np.quantile(risk, [0.2, 0.4, 0.6, 0.8])
group = np.searchsorted(edges, risk)  # equal risks stay together
for label in np.unique(group):
    rows = group == label
    if time[rows].max() < horizon and risk_by(time[rows], event[rows], horizon) < 1:
        print(f"Not drawn: nobody with a risk near {risk[rows].mean():.2f} reached the horizon.")
        continue
    with warnings.catch_warnings(action="ignore"):  # a risk of 0 or 1 has no such interval
        observed, low, high = risk_interval(time[rows], event[rows], horizon)
    left.vlines(risk[rows].mean(), low, high, alpha=0.4)
    left.plot(risk[rows].mean(), observed, "o", color="C0")
top = min(1, 1.1 * max(left.dataLim.xmax, left.dataLim.ymax))
left.plot([0, top], [0, top], "--", color=plots.GREY, linewidth=1, label="perfect calibration")
left.set(xlabel=f"Predicted risk by {horizon} {unit}", ylabel="Kaplan–Meier risk, with 95% CI")
left.set(title="Calibration", aspect=1)
thresholds = np.linspace(0, min(0.9, max(1.2 * threshold, np.quantile(risk, 0.9))), 60)
of_model = [net_benefit(time, event, risk, horizon, each) for each in thresholds]
of_all = [net_benefit(time, event, np.ones(len(time)), horizon, each) for each in thresholds]
right.plot(thresholds, of_all, color="0.75", linewidth=5, label="treat all")
right.plot(thresholds, of_model, color="C0", label="model")
right.axhline(0, color="black", linewidth=1, label="treat none")
right.axvline(threshold, linestyle="--", color=plots.GREY, linewidth=1, label="your threshold")
right.set(title="Decision curve", xlabel="Risk threshold", ylabel="Net benefit per patient")
right.set_ylim(-0.2 * of_all[0], 1.1 * of_all[0])
plots.legend_below(left)
plots.legend_below(right, columns=2)
plt.show()

# %% [markdown] slide=[]
# In the example, the model's net benefit at 0.23 equals that of treating everyone, with an interval of no width. Every woman's risk is above that threshold, so the two policies treat the same women. A model can be well calibrated and still change no decision.

# %% slide=["# Recipe 5 allows for censoring in every measure", "These are the results for the German women, at five years:", "@output 1 rows 3-6", "Every woman's risk is above 0.23, so the model treats them all, and gains nothing."]
print(f"We evaluated {len(sheet)} patients, and left out {len(left_out)} with missing values.")
print(f"By {horizon} {unit}, {n_events} had had the event, and {n_censored} had been censored.")
print(f"Allowing for censoring, the AUC then was {in_words(table.loc['AUC at the horizon'])},")
print(f"and O/E was {in_words(table.loc['O/E'])}.")
print(f"At a threshold of {threshold}, net benefit was {in_words(table.loc['net benefit'], 3)},")
print(f"and minus that of treating all, {in_words(table.loc['minus treating all'], 3)}.")

# %% [markdown] slide=["# Before you write it up", "Say where the patients came from, how the outcome was established, and who was left out.", "Give every estimate with its interval, and base your conclusion on the whole interval.", "Compare the model with what clinicians already use, on the same patients.", "If you then change the model or its threshold, you need new patients to evaluate it."]
# ## Before you write it up
#
# - Say where the patients came from, how the outcome was established, and how many were left out and why.
# - Give every estimate with its interval, and base your conclusion on the whole interval. If it holds both a useful and a useless model, the study cannot tell them apart. [Lab 4](lab_4_enough_patients.ipynb) shows how many patients you would need.
# - Compare the model with what clinicians already use, on the same patients.
# - If you change the model or its threshold after seeing these results, you need new patients to evaluate it.
# - [Lab 5](lab_5_audit_a_claim.ipynb) lists the questions that a critical reader will ask.

# %% [markdown] slide=[]
# ## Further reading
#
# - Collins GS et al. TRIPOD+AI statement. *BMJ* 2024;385:e078378. What to report about a prediction model.
# - Bossuyt PM et al. STARD 2015. *BMJ* 2015;351:h5527. What to report about a diagnostic test.
# - McLernon DJ et al. Assessing performance and clinical usefulness in prediction models with survival outcomes. *Annals of Internal Medicine* 2023;176:105. The measures and the model of recipe 5.
#
# **Data.** The example sheets are for teaching, and not for clinical use. Heart disease: Janosi, Steinbrunn, Pfisterer and Detrano. Thyroid: Quinlan, with records of the Garvan Institute. Dermatology: Ilter and Güvenir. These three are from the UCI Machine Learning Repository, under CC BY 4.0. Diabetes: Efron, Hastie, Johnstone and Tibshirani (2004), through scikit-learn. Breast cancer: the German Breast Cancer Study Group, through Therneau's R package `survival`, under LGPL 2 or later.
#
# Back to the [start page](../../start.ipynb).
