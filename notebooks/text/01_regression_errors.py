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

# %% [markdown] slide=["# Lecture 1 · How wrong is a prediction?", "A woman with diabetes asks how she will be a year from now.", "A model predicts a number from her blood tests. It will not be exactly right.", "**How far off is it likely to be, and is it any better than a guess?**", "# By the end you will be able to", "@item"]
# # Lecture 1 · How wrong is a prediction?
#
# A woman with diabetes asks how she will be a year from now. A computer model takes her blood tests and predicts a number, which will not be exactly right. **How far off is it likely to be, and is it any better than a guess?**
#
# By the end you will be able to:
#
# - test a model on patients it has never seen, and say why you must;
# - summarise its errors in one number, and compare that with a guess;
# - show how much the result varies with the choice of test patients;
# - recognise when an outlier or overfitting makes a result misleading.
#
# **You need** the idea of a mean, and the Python of the [primer](labs/primer.ipynb). **Time:** about 90 minutes.

# %% [markdown] tags=["notebook-only"]
# Run each cell with **Shift+Enter**, from the top. Some cells are collapsed to one line, because their code is not part of the lesson. Run those too. At each **Predict**, make a guess before you open the answer.

# %% tags=["setup"]
import matplotlib.pyplot as plt
import numpy as np
import pandas as pd

from course_utils import datasets, metrics, plots, slides
from course_utils.resampling import holdout
from course_utils.widgets import explore

plots.use_style()

# %% [markdown] slide=["# We have 442 patients with diabetes", "**Features** are what we know when we predict. We show five of the ten.", "The **outcome** is what we want to know: progression a year later, in points."]
# ## 1. A model and a test set (13 min)
#
# Here are the first five of 442 patients with diabetes. Ten things were recorded at one visit, of which we show five. They are the **features**, or predictors: what we know when we predict. The last column is the **outcome**, which is what we want to know. It measures, in points, how far the disease had progressed a year later.

# %% slide=["@output"]
patients = datasets.load_diabetes()
patients[["age", "bmi", "blood_pressure", "cholesterol", "glucose", "progression"]].head()

# %% [markdown] slide=["# A model turns features into a prediction", "Predicting a quantity, as here, is **regression**.", "Predicting a category, such as sick or healthy, is **classification**.", "By custom, `X` holds the features, one row per patient, and `y` the outcomes."]
# A **model** is a rule that turns features into a prediction. Predicting a quantity, as here, is called **regression**. Predicting a category, such as sick or healthy, is **classification**, which begins in lecture 2.
#
# By custom, the array `X` holds the features, one row per patient, and `y` holds the outcomes. Before using any table, we look for missing values (`isna`) and repeated rows (`duplicated`). This one has neither.

# %% slide=[]
X = patients.drop(columns="progression").to_numpy()  # every column but the outcome
y = patients.progression.to_numpy()
print(f"X has shape {X.shape}. The outcome runs from {y.min():.0f} to {y.max():.0f}")
print("missing values:", patients.isna().to_numpy().sum())
print("repeated rows:", patients.duplicated().sum())

# %% [markdown] slide=["# Test a model on patients it has never seen", "On the patients it learnt from, it could do well merely by memorising them.", "So it learns from a **training set**, and we evaluate it on a **test set**.", "Our random **split** puts two thirds in training, and one third in testing."]
# ### Training and test sets
#
# A model learns from patients whose outcomes are known. If we tested it on those same patients, it could do well merely by memorising them. We therefore let it learn from one group, the **training set**, and evaluate it on another, the **test set**.
#
# Such a division is called a **split**. The course's function `holdout` assigns the row positions at random, two thirds to training and one third to testing. It returns a list of splits, by default only one.

# %% slide=["@output"]
splits = holdout(len(y))
train, test = splits[0]  # two arrays of row positions
print(len(train), "training patients and", len(test), "test patients")

# %% [markdown] slide=["# A linear model adds up weighted features", "It multiplies each feature by a **weight**, and adds a constant, the **intercept**.", "With two features, it might predict 8 × BMI + 1 × blood pressure − 150.", "`fit` chooses the weights and the intercept, from the training patients.", "`predict` gets only the test patients' features, never their outcomes."]
# Our first model is a **linear model**. It multiplies each feature by a **weight** (or coefficient), adds up the results, and adds a constant called the **intercept**. With two features, it might predict 8 × BMI + 1 × blood pressure − 150.
#
# Every model in the scikit-learn library is used in the same two steps. `fit` learns from the training patients, here by choosing the weights and the intercept. `predict` is given only the features of the test patients, never their outcomes.

# %% slide=["# The error, or residual, is actual minus predicted", "@code", "@output"]
from sklearn.linear_model import LinearRegression

linear = LinearRegression().fit(X[train], y[train])
predicted = linear.predict(X[test])
actual = y[test]
error = actual - predicted
pd.DataFrame({"actual": actual, "predicted": predicted, "error": error}).head().round()

# %% [markdown] slide=["The first test patient's outcome was 151. The model predicted 207, so the error is −56."]
# The **error**, or **residual**, is the actual value minus the prediction. The first patient's outcome was 151 and the model predicted 207, so the error is −56. We plot all the errors before we summarise them.

# %% slide=["# Plot the errors before you summarise them", "@figure"]
# Figure: Actual against predicted progression, and each test patient's error. The dots follow the
# diagonal, but scatter widely on both sides.
_, (left, right) = plt.subplots(1, 2, figsize=(10, 4.3), width_ratios=[2, 3])
left.scatter(predicted, actual, s=18, alpha=0.7, color=plots.TEST)
left.plot([0, 350], [0, 350], "--", color=plots.GREY, linewidth=1)
left.set(xlabel="Predicted progression (points)", ylabel="Actual progression (points)")
left.set_title("Predictions follow the outcomes")
right.vlines(predicted, 0, error, color="lightgrey", linewidth=1, zorder=0)
right.scatter(predicted, error, s=18, alpha=0.7, color=plots.TEST)
right.axhline(0, linestyle="--", color=plots.GREY, linewidth=1)
right.set(xlabel="Predicted progression (points)", ylabel="Error: actual − predicted (points)")
right.set_title("Some errors are larger than 100 points")
plt.show()
print(f"Errors run from {error.min():.0f} to {error.max():.0f}, with mean {error.mean():.1f}")

# %% [markdown] slide=["The **residual plot** (right) shows no shift from zero and no curve, but wide scatter."]
# Each dot is a test patient, and a perfect model would put them all on the dashed lines. The right panel is a **residual plot**. Dots mostly above zero would mean that the predictions are too low, and a curved band would mean that the model has missed a pattern. We see neither, but the scatter is wide.

# %% [markdown] slide=["# Predict: is this an excellent model?", "The mean error is about 3 points, on a scale that runs to 346.", "Does that make this an excellent model?", "@answer"]
# **Predict.** The mean error is about 3 points, on a scale that runs to 346. Does that make this an excellent model?
#
# <details><summary>Show the answer</summary>
#
# No. Errors above and below zero cancel. A mean error near zero says only that the predictions are not too high or too low on average. They can still be far out for every patient.
#
# </details>

# %% [markdown] slide=["# A loss stops the errors from cancelling", "We predict the blood pressure of five invented patients, in mmHg."]
# ## 2. From many errors to one number (12 min)
#
# We start with five invented patients, who are few enough to follow by hand. A model predicts their systolic blood pressure, in mmHg. Its errors add up to exactly zero, yet only one prediction is right.

# %% slide=["@code", "@output"]
pressure = np.array([110, 130, 140, 150, 170])
forecast = np.array([117, 130, 143, 151, 159])
pressure_errors = pressure - forecast
print("errors:", pressure_errors, " their sum:", pressure_errors.sum())


# %% [markdown] slide=["The errors add up to zero, yet only one prediction is right.", "A **loss** turns each error into a number that cannot be negative.", "The **absolute loss** drops the sign. The **squared loss** squares the error.", "# The mean absolute error (MAE) averages the errors' sizes", "@formula", "Patient $i$ has the outcome $y_i$ and the prediction $\\hat y_i$. There are $n$ patients.", "Our five forecasts are out by (7 + 0 + 3 + 1 + 11)/5 = 4.4 mmHg on average."]
# To stop the errors cancelling, we turn each into a number that cannot be negative, called a **loss**. The **absolute loss** is the error without its sign. Its mean over the patients is the **mean absolute error**:
#
# $$\text{MAE} = \frac{1}{n} \sum_{i=1}^{n} |y_i - \hat y_i|$$
#
# Here $y_i$ is the outcome of patient $i$, and $\hat y_i$, said "y hat", is the prediction. The bars drop the sign, and $\sum$ adds up over all $n$ patients. By hand, that is (7 + 0 + 3 + 1 + 11)/5.

# %% slide=["@code 1"]
def mae(actual: np.ndarray, predicted: np.ndarray) -> float:
    """The mean size of the errors, whatever their sign."""
    return float(np.mean(np.abs(actual - predicted)))


mae(pressure, forecast)


# %% [markdown] slide=["# The mean squared error (MSE) averages the squared errors", "@formula", "MSE is (49 + 0 + 9 + 1 + 121)/5 = 36, in squared mmHg.", "Its square root, the **root mean squared error** (RMSE), is 6, in mmHg again."]
# The forecasts are out by 4.4 mmHg on average.
#
# The **squared loss** removes the sign in another way, by multiplying the error by itself. Its mean is the **mean squared error**. That is in squared mmHg, which is hard to interpret, so we take its square root. The **root mean squared error** is in mmHg again.
#
# $$\text{MSE} = \frac{1}{n} \sum_{i=1}^{n} (y_i - \hat y_i)^2 \qquad\qquad \text{RMSE} = \sqrt{\text{MSE}}$$
#
# By hand, MSE is (49 + 0 + 9 + 1 + 121)/5 = 36.

# %% slide=[]
def mse(actual: np.ndarray, predicted: np.ndarray) -> float:
    """The mean of the squared errors."""
    return float(np.mean((actual - predicted) ** 2))


def rmse(actual: np.ndarray, predicted: np.ndarray) -> float:
    """The square root of the mean squared error."""
    return float(np.sqrt(mse(actual, predicted)))


print("MSE", mse(pressure, forecast), " RMSE", rmse(pressure, forecast))

# %% [markdown] slide=["# Squaring makes the large errors count for more"]
# The same errors give an RMSE of 6 and an MAE of 4.4. The figure shows why the RMSE is larger.

# %% slide=["@figure", "@output"]
# Figure: Loss against error. The absolute loss is a V, and the squared loss is a curve that gets
# steeper as the error grows.
sizes = np.linspace(-12, 12, 97)
fig, (left, right) = plt.subplots(1, 2, figsize=(9, 3.5))
for ax, power, name in [(left, 1, "absolute"), (right, 2, "squared")]:
    loss = np.abs(pressure_errors) ** power
    ax.plot(sizes, np.abs(sizes) ** power, color=plots.GREY)
    ax.plot(pressure_errors, loss, "o")
    print(f"The largest error makes up {loss.max() / loss.sum():.0%} of the total {name} loss")
left.set(title="Twice the error, twice the loss", ylabel="Absolute loss (mmHg)")
right.set(title="Twice the error, four times the loss", ylabel="Squared loss (mmHg²)")
fig.supxlabel("Error in blood pressure (mmHg); the dots are our five patients", fontsize=11)
plt.show()

# %% [markdown] slide=["So RMSE is never below MAE. Here they are 6 and 4.4."]
# Squaring makes the large errors count for more. As a result, RMSE is never below MAE, and equals it only if all the errors have the same size.
#
# Now we evaluate the diabetes model, whose `fit` chose the weights that give the smallest MSE on the training patients. scikit-learn gives the same results as our functions.

# %% slide=[]
from sklearn.metrics import mean_absolute_error, root_mean_squared_error

print(f"our MAE           {mae(actual, predicted):.1f}")
print(f"scikit-learn MAE  {mean_absolute_error(actual, predicted):.1f}")
print(f"our RMSE          {rmse(actual, predicted):.1f}")
print(f"scikit-learn RMSE {root_mean_squared_error(actual, predicted):.1f}")

# %% [markdown] slide=["# The test error estimates the generalisation error", "A mean loss on the test set is a **test error**. Our diabetes model's MAE is 42.3.", "A mean loss on the training set is a **training error**.", "The **generalisation error** is the mean loss over all similar patients on whom the model might be used. We cannot measure it."]
# The model is out by 42 points on average. A mean loss on the test set is called the **test error**, and one on the training set the **training error**. What we really want to know is the **generalisation error**: the mean loss over all the similar patients on whom the model might be used. We cannot measure that, so the test error is our estimate of it.

# %% [markdown] slide=["# Is an MAE of 42 good? Compare it with a baseline", "A **baseline** is a prediction that takes no skill.", "Ours ignores the features, and predicts the training patients' mean for everyone."]
# ## 3. Better than a guess? (10 min)
#
# Is an MAE of 42 good? To tell, we compare it with a **baseline**, a prediction that takes no skill. Ours ignores the features, and predicts the mean outcome of the training patients for everyone.

# %% slide=["@output"]
baseline = np.full(len(test), y[train].mean())
print(f"Baseline: MAE {mae(actual, baseline):.1f}, RMSE {rmse(actual, baseline):.1f}")


# %% [markdown] slide=["The model reduces the MAE from 65 to 42.", "# A relative error makes the comparison in one number", "Divide the model's loss by that of predicting $\\bar y$, the test patients' mean outcome.", "This gives the **relative absolute error** and the **relative squared error**:", "@formula", "0 is perfect, and 1 is no better than predicting the mean."]
# The model reduces the MAE from 65 to 42. A **relative error** makes such a comparison in one number. It divides the model's loss by the loss of always predicting $\bar y$ ("y bar"), the mean outcome of the test patients. The **relative absolute error** and the **relative squared error** are
#
# $$\text{RAE} = \frac{\sum |y_i - \hat y_i|}{\sum |y_i - \bar y|} \qquad\qquad \text{RSE} = \frac{\sum (y_i - \hat y_i)^2}{\sum (y_i - \bar y)^2}$$
#
# Here 0 is perfect, and 1 is no better than predicting the mean. Dividing top and bottom by $n$ changes nothing, so we can reuse `mae` and `mse`.

# %% slide=[]
def rae(actual: np.ndarray, predicted: np.ndarray) -> float:
    """The model's MAE, divided by that of predicting the mean for everyone."""
    return mae(actual, predicted) / mae(actual, actual.mean())


def rse(actual: np.ndarray, predicted: np.ndarray) -> float:
    """The model's MSE, divided by that of predicting the mean for everyone."""
    return mse(actual, predicted) / mse(actual, actual.mean())


# %% [markdown] slide=["# Our five blood pressures have small relative errors", "They lie 30, 10, 0, 10 and 30 from their mean of 140.", "Predicting 140 thus has an MAE of 16, and an MSE of 400.", "So our forecasts' RAE is 4.4/16, and their RSE is 36/400.", "The square root of RSE is the **root relative squared error**, RRSE."]
# Our five blood pressures lie 30, 10, 0, 10 and 30 from their mean of 140. Predicting 140 thus has an MAE of 16 and an MSE of 400. So RAE should be 4.4/16, and RSE 36/400. The square root of RSE is the **root relative squared error**, **RRSE**.

# %% slide=["@output"]
def rrse(actual: np.ndarray, predicted: np.ndarray) -> float:
    """The square root of the relative squared error."""
    return float(np.sqrt(rse(actual, predicted)))


print(f"RAE  {rae(pressure, forecast):.3f}")
print(f"RSE  {rse(pressure, forecast):.3f}")
print(f"RRSE {rrse(pressure, forecast):.3f}")

# %% [markdown] slide=["# R² is the proportion of squared error that a model removes", "$$R^2 = 1 - \\text{RSE}$$", "Our forecasts have 9% of the squared error of always guessing 140.", "So their $R^2$ is 0.91. A perfect model has 1.", "# Predict: can R² be negative?", "A fault adds 75 points to every prediction of the diabetes model.", "What happens to $R^2$? Can it be negative?", "@answer"]
# An RSE of 0.09 says that the forecasts have 9% of the squared error of always guessing 140. Papers more often report the proportion that the model removes, $R^2 = 1 - \text{RSE}$, said "R squared". Here it is 0.91, and a perfect model has 1.
#
# **Predict.** A fault adds 75 points to every prediction of the diabetes model. What happens to $R^2$? Can it be negative?
#
# <details><summary>Show the answer</summary>
#
# It can, despite its name. Whenever a model has a larger MSE than predicting the mean, RSE exceeds 1, and so $R^2$ is below zero.
#
# </details>

# %% [markdown] slide=["# The model beats the baseline, but the faulty model does not"]
# We apply all the measures to the model, the baseline and the faulty model. A dictionary can hold functions, so one loop can call each of them, and add a column to the table each time.

# %% slide=["@output"]
measures = {"MAE": mae, "RMSE": rmse, "RAE": rae, "RSE": rse, "RRSE": rrse}
predictions = {"linear model": predicted, "baseline": baseline, "model + 75": predicted + 75}
table = pd.DataFrame(index=list(predictions))  # a row for each key, and no columns yet
for name, measure in measures.items():
    table[name] = [measure(actual, values) for values in predictions.values()]
table["R²"] = 1 - table["RSE"]
table.round(3)

# %% [markdown] slide=["The linear model removes a third of the absolute error, and half of the squared error.", "With the fault, it is worse than using no features at all.", "The baseline's RSE is just over 1: it predicts the training mean, not the test mean."]
# The linear model removes about a third of the absolute error and half of the squared error. With the fault, it is worse than using no features at all. The baseline's RSE is just over 1 because it predicts the *training* mean, while $\bar y$ is the *test* mean.
#
# For your own data, use `metrics.mae`, `metrics.rse` and so on from the course's package. They give the same results as our functions, and also refuse faulty input such as missing values. scikit-learn computes $R^2$ with `r2_score`.

# %%
# Checking code: see the start page.
from sklearn.metrics import mean_squared_error, r2_score

careful = [metrics.mae, metrics.mse, metrics.rmse, metrics.rae, metrics.rse, metrics.rrse]
for ours, theirs in zip([mae, mse, rmse, rae, rse, rrse], careful):
    assert np.isclose(ours(actual, predicted), theirs(actual, predicted))
library = [mean_absolute_error, mean_squared_error, root_mean_squared_error]
for ours, theirs in zip([mae, mse, rmse], library):
    assert np.isclose(ours(actual, predicted), theirs(actual, predicted))
assert np.isclose(1 - rse(actual, predicted), r2_score(actual, predicted))
assert table.loc["model + 75", "R²"] < 0, "R squared can be negative"

# %% [markdown] slide=["# Predict: which single guess is best?", "Five invented patients stayed in hospital for 2, 3, 4, 6 and 25 days.", "You must predict one number for all of them.", "Which gives the smallest RMSE? Does the same number give the smallest MAE?", "> RMSE is smallest at the mean, 8 days. MAE is smallest at the middle value, 4 days."]
# ## 4. Choosing between MAE and RMSE (14 min)
#
# Five more invented patients stayed in hospital for 2, 3, 4, 6 and 25 days. You must predict one number for all of them.
#
# **Predict.** Which number gives the smallest RMSE? Does the same number give the smallest MAE?
#
# <details><summary>Show the answer</summary>
#
# RMSE is smallest at the mean, 8 days. MAE is smallest at the middle value, 4 days. Moving up from 4 takes you away from three patients and towards only two, however far off those two are.
#
# </details>
#
# We try every guess, in steps of half a day.

# %% slide=[]
stays = np.array([2, 3, 4, 6, 25])
guesses = np.arange(0, 26, 0.5)
mae_by_guess = [mae(stays, guess) for guess in guesses]
rmse_by_guess = [rmse(stays, guess) for guess in guesses]
print(f"MAE is smallest when we predict {guesses[np.argmin(mae_by_guess)]} days")
print(f"RMSE is smallest when we predict {guesses[np.argmin(rmse_by_guess)]} days")

# %% slide=["# The mean minimises RMSE, and the median minimises MAE", "@figure"]
# Figure: MAE and RMSE for each predicted stay. MAE is lowest at 4 days and RMSE at 8.
_, ax = plt.subplots()
for name, values in {"MAE": mae_by_guess, "RMSE": rmse_by_guess}.items():
    ax.plot(guesses, values, "o-", markevery=[np.argmin(values)], markersize=9, label=name)
ax.plot(stays, np.full(5, 0.6), "^", color=plots.GREY, label="the five stays")
ax.set(xlabel="Stay predicted for everyone (days)", ylabel="Error (days)", ylim=(0, None))
ax.set_title("MAE is lowest at the middle stay, and RMSE at the mean")
plots.legend_below(ax, columns=3)
plt.show()

# %% [markdown] slide=["The **median** is the middle value of a sorted list.", "A patient who asks about the usual stay wants the median.", "A manager who must find beds for all five wants the mean."]
# The middle value of a sorted list is its **median**. With an even number of values, it lies halfway between the middle two. Our result holds for any list: **the mean minimises squared error, and the median minimises absolute error.**
#
# So choose the loss to suit the question. A patient who asks how long a stay usually lasts wants the median. A manager who must find beds for all five wants the mean, since five times the mean is the total of their days.

# %% [markdown] slide=["# An outlier is a value far from the rest", "Some outliers are real, like the long stay, and some are mistakes.", "Suppose that our first test patient's outcome, 151, is typed as 1510.", "The predictions and the other 146 outcomes stay as they were."]
# ### The effect of one outlier
#
# A value far from the rest is an **outlier**. Some outliers are real, like the long stay, and some are mistakes. Suppose that our first test patient's outcome, 151, is typed as 1510. The predictions and the other 146 outcomes stay as they were.

# %% slide=[]
mistyped = actual.copy()  # a copy, so that actual itself is not changed
mistyped[0] = 1510
print(f"With the typo: MAE {mae(mistyped, predicted):.1f}, RMSE {rmse(mistyped, predicted):.1f}")


# %% slide=[]
# Drawing code: the test patients, and both measures, when one outcome is mistyped.
def draw_typo(recorded: int = 1510) -> None:
    outcomes = actual.copy()
    outcomes[0] = recorded
    before = np.array([mae(actual, predicted), rmse(actual, predicted)])
    after = np.array([mae(outcomes, predicted), rmse(outcomes, predicted)])
    _, (left, right) = plt.subplots(1, 2, figsize=(10, 4))
    left.plot(predicted[1:], actual[1:], ".", color=plots.TEST, alpha=0.6)
    left.plot(predicted[0], recorded, "o", color="black", markersize=10, clip_on=False)
    left.set(xlabel="Predicted progression (points)", ylabel="Recorded progression (points)")
    left.set(ylim=(0, 1650), title=f"One outcome of 151 is recorded as {recorded}")
    bars = [(-0.2, before, "#D5D0EA", "without the typo"), (0.2, after, "0.2", "with the typo")]
    for shift, values, colour, label in bars:
        drawn = right.bar(np.arange(2) + shift, values, 0.38, color=colour, label=label)
        right.bar_label(drawn, fmt="%.2f")
    right.set_xticks([0, 1], ["MAE", "RMSE"])
    right.legend(loc="upper left")
    right.set_title("MAE changes by {:+.1f}, RMSE by {:+.1f}".format(*(after - before)))
    right.set(ylim=(0, 145), ylabel="Test error (points)")
    plt.show()


# %% slide=["# One typo raises RMSE much more than MAE", "@figure"]
# Figure: One patient recorded as 1510 lies far above the rest, and raises RMSE much more than MAE.
draw_typo()

# %% [markdown] slide=["MAE rises from 42 to 51, and RMSE from 52 to 119."]
# This one typo raises MAE from 42 to 51, and more than doubles RMSE, from 52 to 119. Move the slider to change the recorded value.
#
# 1. Which recorded value makes MAE smallest? Why is it not the true one?
# 2. Go from 500 to 1000, and then to 1500. Which measure rises by the same amount both times?
# 3. How large a value raises RMSE above 74.3, the baseline's in section 3? Can you raise MAE above the baseline's 65.1?

# %% tags=["slider", "nbval-ignore-output"]
explore(draw_typo, recorded=(0, 1600, 10))

# %% [markdown] slide=["# Look for the smallest MAE", "@figure", "Which recorded value makes MAE smallest? Why is it not the true one?", "> 210, nearest to the prediction of 207. MAE uses the record, right or wrong.", "# Go from 500 to 1000, and then to 1500", "@figure", "Which measure rises by the same amount both times?", "> MAE, by 3.40 each time. RMSE rises by 26, and then by 35.", "# Try to make the model look worse than the baseline", "@figure", "When does RMSE pass the baseline's 74.3? Can MAE pass its 65.1?", "> RMSE does from 860 on. MAE stays below, and is only 51 at 1600."]
# <details><summary>Show the answers</summary>
#
# 1. It is 210, the step nearest to the prediction of 207. A measure compares the prediction with the record, whether or not the record is right.
# 2. MAE, by 3.40 each time, which is 500 points divided by 147 patients. RMSE rises by 26 and then by 35.
# 3. RMSE is above it from 860 on. MAE stays below, and is only 51 at 1600.
#
# </details>

# %% [markdown] slide=["# Report both MAE and RMSE", "MAE is not simply better: one large error in a drug dose may do more harm than many small ones.", "When the two are far apart, look up the patients with the largest errors.", "Correct a proven typo, but **never remove a patient for being badly predicted.**"]
# This does not make MAE the better measure. If one large error in a drug dose does more harm than many small ones, you want a measure that responds to it. Report both, and when they are far apart, look up the patients with the largest errors. Correct a proven typo, but never remove a patient for being badly predicted.

# %% [markdown] slide=["# Predict: how much does the split matter?", "Our MAE of 42.3 came from one split. We make fifty splits of the same 442 patients.", "How far apart will the smallest and largest MAE be: about 0.1, 1 or 10 points?", "@answer"]
# ## 5. The result varies with the split (18 min)
#
# Our MAE of 42.3 came from one random split. Another split would train the model on other patients, and test it on other patients too.
#
# **Predict.** We make fifty splits of the same 442 patients. How far apart will the smallest and the largest MAE be: about 0.1 points, 1 point or 10 points?
#
# <details><summary>Show the answer</summary>
#
# About 10 points. Some patients are much harder to predict than others, and by chance one test set gets more of them than another.
#
# </details>
#
# For each split, we fit the model afresh and record its test MAE.

# %% slide=[]
from sklearn.base import BaseEstimator  # the type of every scikit-learn model


def fifty_maes(model: BaseEstimator, features: np.ndarray) -> np.ndarray:
    """The model's test MAE in each of fifty splits, which are the same at every call."""
    maes = []
    for train, test in holdout(len(y), repeats=50):
        model.fit(features[train], y[train])
        maes.append(mae(y[test], model.predict(features[test])))
    return np.array(maes)


# %% [markdown] slide=[]
# How widely a set of results varies is called its **spread**. We show it by drawing a dot for each split, or by giving the mean and the **range**, from the smallest result to the largest.

# %% slide=[]
def summary(results: np.ndarray) -> str:
    """The mean and the range, as text."""
    return f"mean {results.mean():.1f}, range {results.min():.1f} to {results.max():.1f}"


linear_maes = fifty_maes(LinearRegression(), X)
print("Test MAE over fifty splits:", summary(linear_maes))


# %% slide=[]
# Drawing code: a dot for each result, stacked where results are close together.
def stack_dots(ax: plt.Axes, results: np.ndarray, width: float) -> np.ndarray:
    columns = np.floor(results / width)
    heights = np.array([np.sum(columns[: i + 1] == column) for i, column in enumerate(columns)])
    positions = np.column_stack([(columns + 0.5) * width, heights])
    ax.plot(*positions.T, "o", color=plots.TEST, markersize=9)
    ax.set(ylim=(0.3, heights.max() + 2.2), ylabel="Number of splits")
    ax.yaxis.get_major_locator().set_params(integer=True)
    return positions


# %% slide=["# The choice of patients causes sampling variation", "@figure"]
# Figure: The linear model's test MAE in fifty splits, as stacked dots. They run from 40 to 49
# points, and our first split lies below their mean.
_, ax = plt.subplots(figsize=(8, 3.4))
positions = stack_dots(ax, linear_maes, width=0.5)
ax.plot(*positions[0], "o", color="#009E73", markersize=12, label="our first split")
ax.axvline(linear_maes.mean(), linestyle="--", color=plots.GREY, linewidth=1, label="mean")
ax.set(xlabel="Test MAE (points)", title="The test MAE runs from 40 to 49, depending on the split")
plots.legend_below(ax, columns=2)
plt.show()

# %% [markdown] slide=["Each dot is one split. The mean, 44.4, is a more stable estimate than our first 42.3.", "How widely the results vary is their **spread**: here, from 39.8 to 48.9.", "The best split makes a model look better than it is, so report all that you tried."]
# Each dot is one split, and dots with similar MAEs are stacked. The 442 patients and the kind of model are the same for all of them. Only the split differs, and that moves the MAE between 39.8 and 48.9. Our first split happened to give a rather low value, and the mean of 44.4 is a more stable estimate.
#
# Variation that comes from which patients happen to be picked is called **sampling variation**. Because of it, the best of several splits makes a model look better than it is. Always report all the splits that you tried.

# %% [markdown] slide=["# Which predicts better: a line or a curve?", "Both models have one feature: triglycerides, a fat in the blood.", "The line uses the level itself. The curve uses a **transformed feature**, its logarithm."]
# ### Comparing two models
#
# Sampling variation also matters when we ask which of two models is better. So that we can draw our two, we give them a single feature: triglycerides, a fat in the blood. The table holds their **logarithm**, a scale on which every doubling is an equal step: 50, 100 and 200 are evenly spaced. `np.exp` turns that back into the level.
#
# A linear model of the level is a straight line. If we give it a **transformed** feature, here the logarithm, its predictions follow a curve.

# %% slide=[]
log_level = patients[["log_triglycerides"]].to_numpy()  # fit needs a table, even of one column
level = np.exp(log_level)
line = LinearRegression().fit(level[train], y[train])
curve = LinearRegression().fit(log_level[train], y[train])


# %% slide=[]
# Drawing code: predictions by triglyceride level, over the training patients.
def draw_fits(title: str, fits: dict[str, np.ndarray]) -> None:
    fig, panels = plt.subplots(1, 2, figsize=(9, 3.5), sharey=True)
    order = np.argsort(level[:, 0], kind="stable")
    for ax, (name, fitted) in zip(panels, fits.items()):
        ax.plot(level[train], y[train], ".", color=plots.TRAIN)
        ax.plot(level[order], fitted[order])
        ax.set(title=name, xlabel="Triglycerides (mg/dL)")
    panels[0].set_ylabel("Progression (points)")
    fig.suptitle(title)
    plt.show()


# %% slide=["@figure"]
# Figure: A straight line and a curve through the training patients. The line is too high at the
# highest triglyceride levels, where the curve flattens.
fits = {"Line: the level": line.predict(level), "Curve: its logarithm": curve.predict(log_level)}
draw_fits("With a transformed feature, a linear model gives a curve", fits)

# %% [markdown] slide=["# A paired comparison takes the difference within each split", "We test both models on the same fifty splits, and subtract their MAEs."]
# The curve seems to suit the training patients better. To see whether it predicts better, we test both models on the same fifty splits, and take the difference of their MAEs within each split. This is a **paired comparison**.

# %% slide=[]
line_maes = fifty_maes(LinearRegression(), level)
curve_maes = fifty_maes(LinearRegression(), log_level)
differences = line_maes - curve_maes  # above zero where the curve is better
print("line:      ", summary(line_maes))
print("curve:     ", summary(curve_maes))
print("difference:", summary(differences))
print(f"The curve is better in {np.sum(differences > 0)} of 50 splits")

# %% slide=["@figure"]
# Figure: On the left, the two models' MAEs overlap, but every line that joins one split's pair
# slopes down towards the curve. On the right, all fifty differences lie above zero.
_, (left, right) = plt.subplots(1, 2, figsize=(10, 4), width_ratios=[2, 3])
left.plot([0, 1], [line_maes, curve_maes], "o-", color=plots.TEST, alpha=0.35, linewidth=1)
left.set_xticks([0, 1], ["line", "curve"])
left.set(xlim=(-0.4, 1.4), xlabel="Model (each pair is one split)", ylabel="Test MAE (points)")
left.set_title("The two ranges overlap")
stack_dots(right, differences, width=0.25)
right.axvline(0, linestyle="--", color=plots.GREY, linewidth=1)
right.text(-0.1, right.get_ylim()[1] - 0.5, "← line better", ha="right", va="top")
right.text(0.1, right.get_ylim()[1] - 0.5, "curve better →", va="top")
right.set(xlim=(-2, 5.5), xlabel="MAE of the line − MAE of the curve (points)")
right.set_title("Within each split, the curve is better")
plt.show()

# %% [markdown] slide=["The curve is better in all fifty splits, by 3.3 points on average.", "# Compare models on the same splits", "From the two ranges alone, you might think that the models cannot be told apart.", "But a test set that is hard for one model is also hard for the other.", "Much of the variation therefore cancels in the difference.", "If the differences often fall on both sides of zero, we call neither model better."]
# From the two ranges alone, you might think that the models cannot be told apart. But a test set that is hard for one model is also hard for the other, so much of the variation cancels in the difference. The curve is better in all fifty splits, by 3.3 points on average.
#
# Throughout the course we therefore compare models on the same splits, and look at the differences. If they often fall on both sides of zero, we do not call either model better.

# %% [markdown] slide=["# The spread shows only how much the split matters", "All fifty splits reuse the same 442 people.", "If these people are unusual, every split is affected in the same way.", "So the spread does not show how close we are to the generalisation error.", "For that we need the confidence intervals of lecture 3."]
# ### What the spread does not show
#
# All fifty splits reuse the same 442 people. If these people happen to be unusual, every split is affected in the same way. The spread therefore shows how much a result depends on the split, and not how close it is to the generalisation error. For that we need the confidence intervals of [lecture 3](03_sensitivity_specificity.ipynb).

# %%
# Checking code: see the start page.
assert 5 < np.ptp(linear_maes) < 20, "the MAE varies by about 10 points"
assert np.isclose(linear_maes[0], mae(actual, predicted)), "our split is the first of the fifty"
assert np.mean(curve_maes < line_maes) > 0.9, "the curve wins in nearly every split"
assert curve_maes.max() > line_maes.min(), "although the two ranges overlap"
assert np.ptp(differences) < np.ptp(line_maes), "the differences vary less than the MAEs"

# %% [markdown] slide=["# A regression tree is a series of yes/no questions", "Each **leaf** predicts the mean outcome of its training patients.", "The **depth** is the largest number of questions for any one patient: here, 2."]
# ## 6. Regression trees (13 min)
#
# Our measures apply to any kind of model. A **regression tree** is a series of yes/no questions about the features. The answers lead each patient to a **leaf**, where the prediction is the mean outcome of the training patients in that leaf. The tree's **depth** is the largest number of questions for any one patient. We fit a tree of depth 2, on all ten features.

# %% slide=[]
from sklearn.tree import DecisionTreeRegressor

tree = DecisionTreeRegressor(max_depth=2, random_state=0)  # the seed settles ties between questions
tree = tree.fit(X[train], y[train])

# %% slide=["@figure"]
# Figure: A tree that asks about triglycerides, then about BMI or blood pressure. Its four leaves
# predict from 104 to 270 points.
_, ax = plt.subplots(figsize=(9, 3.6))
nodes = tree.tree_
layout = [(0, 2), (-2, 1), (-3, 0), (-1, 0), (2, 1), (1, 0), (3, 0)]
for node, (across, up) in enumerate(layout):
    words, colour = f"Predict {nodes.value[node].item():.0f}", "#D5D0EA"
    if up:
        name, value = patients.columns[nodes.feature[node]], nodes.threshold[node]
        if name == "log_triglycerides":
            name, value = "triglycerides", np.exp(value)
        words, colour = f"{name.replace('_', ' ').replace('bmi', 'BMI')} ≤ {value:.5g}?", "0.95"
        for answer, side in [("yes", -up), ("no", up)]:
            ax.plot([across, across + side], [up, up - 1], color=plots.GREY, linewidth=1)
            ax.text(across + side / 2, up - 0.55, answer, ha="center", backgroundcolor="white")
    words += f"\n{nodes.n_node_samples[node]} training patients"
    ax.text(across, up, words, ha="center", va="center", bbox={"boxstyle": "round", "fc": colour})
ax.set(title="Two questions lead to one of four predictions", xlim=(-4, 4), ylim=(-0.3, 2.4))
ax.set_axis_off()
plt.show()


# %% [markdown] slide=["With triglycerides of 100 and a BMI of 30, a patient goes left, then right, to 172."]
# The table holds the logarithm of triglycerides, which the figure turns back into the level. Start at the top. A patient with triglycerides of 100 goes left. If her body mass index (BMI) is 30, she then goes right, and the tree predicts 172.

# %% [markdown] slide=["# A tree takes the threshold with the smallest MSE", "A **threshold** divides the patients in two. Each group gets its own mean."]
# ### How a tree chooses a question
#
# Each question compares a feature with a **threshold** (clinicians say cut-off), such as 131.5. A threshold divides the training patients into two groups, and each group's mean becomes its prediction. The tree takes the threshold that gives the smallest MSE. To do that search ourselves, we first compute the MSE for one threshold.

# %% slide=[]
def training_mse(threshold: float) -> float:
    """The MSE when the patients on each side of the threshold are given their own mean."""
    outcome = y[train]
    low = level[train, 0] <= threshold  # level has only one column, number 0
    group_mean = np.where(low, outcome[low].mean(), outcome[~low].mean())
    return mse(outcome, group_mean)


thresholds = np.arange(40.5, 400)  # 40.5, 41.5, and so on
mse_by_threshold = [training_mse(threshold) for threshold in thresholds]
best = thresholds[np.argmin(mse_by_threshold)]
print(f"best threshold {best}, with a training MSE of {min(mse_by_threshold):.0f}")

# %% slide=["@figure"]
# Figure: Training MSE for each threshold of triglycerides. It is lowest at 131.5, and high at both
# ends.
_, ax = plt.subplots(figsize=(7, 3.2))
ax.plot(thresholds, mse_by_threshold, "o-", markevery=[np.argmin(mse_by_threshold)], markersize=9)
ax.set(xlabel="Threshold for triglycerides (mg/dL)", ylabel="Training MSE (points²)")
ax.set(ylim=(0, 6500), title=f"The training MSE is lowest at a threshold of {best}")
plt.show()

# %% [markdown] slide=["Thresholds of about 95 to 140 do nearly as well: another split could give another tree.", "The tree searches every feature, then repeats within each group."]
# Our search finds the same threshold as the tree. Those from about 95 to 140 do nearly as well, so another split could give another tree. The tree runs this search for every feature, takes the best question of all, and then repeats the search within each group.

# %% [markdown] slide=["# A model tree has a linear model in each leaf"]
# A **model tree** has a small linear model in each leaf, instead of a mean. We build both kinds of tree with our one question, and fill in their predictions one leaf at a time.

# %% slide=[]
low = level[:, 0] <= best  # a mask of all 442 patients
by_regression_tree = np.zeros(len(y))
by_model_tree = np.zeros(len(y))
for in_leaf in (low, ~low):
    rows = [row for row in train if in_leaf[row]]  # the training patients in this leaf
    by_regression_tree[in_leaf] = y[rows].mean()
    leaf_model = LinearRegression().fit(level[rows], y[rows])
    by_model_tree[in_leaf] = leaf_model.predict(level[in_leaf])

# %% slide=["@figure"]
# Figure: With one threshold, a regression tree predicts two flat steps, and a model tree two
# sloping lines.
fits = {"Regression tree": by_regression_tree, "Model tree": by_model_tree}
draw_fits("A model tree's predictions vary within a leaf", fits)

# %% [markdown] slide=["The regression tree predicts the same for a level of 40 as for 130.", "The model tree distinguishes them."]
# The regression tree predicts the same for a level of 40 as for 130, whereas the model tree distinguishes them.
#
# There are many other kinds of model. A **generalised linear model**, for example, adds up weighted features as a linear model does, and then transforms the sum. [Lecture 5](05_roc_curves.ipynb) uses one that turns any sum into a risk between 0 and 1.

# %%
# Checking code: see the start page.
assert np.isclose(best, np.exp(tree.tree_.threshold[0]), atol=0.1), "the tree's own threshold"

# %% [markdown] slide=["# Predict: what happens as the tree grows deeper?", "We use all ten features, and increase the tree's depth from 1 to 20.", "What happens to the MAE on the training patients? And on the test patients?", "@answer"]
# ## 7. Overfitting (10 min)
#
# **Predict.** We go back to all ten features, and increase the tree's depth from 1 to 20. What happens to the MAE on the training patients? And on the test patients?
#
# <details><summary>Show the answer</summary>
#
# The training error falls to zero, because with enough questions every training patient can have a leaf of their own. The test error falls at first, and then rises again.
#
# </details>

# %% slide=[]
by_depth = pd.DataFrame(index=["training MAE", "test MAE"])
for depth in range(1, 21):
    model = DecisionTreeRegressor(max_depth=depth, random_state=0).fit(X[train], y[train])
    training_mae = mae(y[train], model.predict(X[train]))
    test_mae = mae(y[test], model.predict(X[test]))
    by_depth[depth] = [training_mae, test_mae]
by_depth[[1, 2, 3, 5, 20]].round(1)  # one column for each depth

# %% slide=["# A small training error is no evidence that a model works", "@figure"]
# Figure: MAE by depth of the tree. Training error falls to zero, while test error is lowest near
# depth 3 and then rises.
_, ax = plt.subplots(figsize=(7.5, 4.2))
for name, colour in {"training MAE": plots.TRAIN, "test MAE": plots.TEST}.items():
    ax.plot(by_depth.loc[name], "o-", color=colour, label=name)
for name, values in {"baseline": baseline, "linear model": predicted}.items():
    ax.axhline(mae(actual, values), linestyle="--", linewidth=1, color=plots.GREY)
    ax.text(20.5, mae(actual, values) + 1, f"{name}, on the test set", ha="right", fontsize=10)
ax.set(xlabel="Depth of the tree", ylabel="MAE (points)", xticks=range(2, 21, 2), ylim=(-3, 72))
ax.set_title("Deep trees have no training error, but a large test error")
plots.legend_below(ax, columns=2)
plt.show()

# %% [markdown] slide=["The test MAE is 53 at depth 1, but 58 at depth 20.", "The deep tree has learnt chance details of 295 people, which do not hold for others.", "This is **overfitting**."]
# The deepest tree makes no error on its training patients. On the test patients its MAE is 58, which is worse than the 53 of a tree with one question. It has learnt chance details of 295 particular people, which do not hold for others. This is **overfitting**, and it is why a small training error is no evidence that a model works.
#
# In this split, depth 3 is the best. Here are the models' MAEs over the fifty splits. `DummyRegressor` is scikit-learn's version of our baseline.

# %% slide=["# We test six models on the same fifty splits", "The test MAEs of the baseline, the linear model and four trees:", "@output"]
from sklearn.dummy import DummyRegressor

maes = pd.DataFrame({"baseline": fifty_maes(DummyRegressor(), X), "linear": linear_maes})
for depth in (1, 2, 3, 20):
    model = DecisionTreeRegressor(max_depth=depth, random_state=0)
    maes[f"depth {depth}"] = fifty_maes(model, X)
maes.agg(["mean", "min", "max"]).round(1)

# %% [markdown] slide=["Several of the ranges overlap, so we make paired comparisons."]
# Several of the ranges overlap, so we make paired comparisons.

# %% slide=["# The linear model is the best of these models", "@output"]
for first, second in [("depth 1", "depth 20"), ("depth 3", "depth 2"), ("linear", "depth 3")]:
    times_better = np.sum(maes[first] < maes[second])
    print(f"{first} is better than {second} in {times_better} of 50 splits")

# %% [markdown] slide=["The deepest tree is nearly always worse than the shallowest.", "Depth 3's advantage over depth 2 in our first split was sampling variation.", "# So how far off is the prediction likely to be?", "For patients like these, the linear model is out by **about 44 points** on average.", "That is a third less than the baseline's 66.", "For some patients it is out by over 100.", "Whether it is close enough to guide treatment is a clinical question."]
# The deepest tree is nearly always worse than the shallowest. Depth 3 is better than depth 2 in only half of the splits, so its advantage in our first split was sampling variation. The linear model is the best of these models.
#
# We can now answer the opening question. For patients like these, the linear model is out by about 44 points on average, a third less than the baseline's 66. For some patients it is out by over 100. Whether it is close enough to guide treatment is a clinical question.

# %%
# Checking code: see the start page.
assert np.mean(maes["depth 20"] > maes["depth 1"]) > 0.8, "the deepest tree loses to one question"
assert np.mean(maes.idxmin(axis=1) == "linear") > 0.8, "the linear model is usually best of all"
assert abs(np.mean(maes["depth 2"] - maes["depth 3"])) < 2, "depths 2 and 3 are about equal"
assert 10 < np.sum(maes["depth 3"] < maes["depth 2"]) < 40, "and each is often the better"

# %% [markdown]
# ## Check against the source slides
#
# You may skip this section. The course follows two university slide decks, credited on the [start page](../start.ipynb). They give formulas for regression but no worked example, so we compare our functions with the arithmetic that we did by hand.

# %%
slides.check_rule("test patients, a third of all", len(test), round(len(y) / 3))
by_code = [measure(pressure, forecast) for measure in (mae, mse, rmse, rae, rse, rrse)]
by_hand = [22 / 5, 180 / 5, 6, 22 / 80, 180 / 2000, 0.3]
slides.check_by_hand("MAE, MSE, RMSE, RAE, RSE, RRSE", by_code, by_hand)

# %% [markdown]
# The slides use "test error" and "generalisation error" alike. In our copy, one pair of formulas has lost its minus signs and its division by $n$, probably when the text was extracted. Without the division, testing every patient twice would double the error. The slides also leave open which mean is $\bar y$. Only the test mean gives scikit-learn's $R^2$.

# %%
from sklearn.metrics import r2_score

losses = np.abs(pressure_errors)
losses_twice = np.repeat(losses, 2)
print(f"every patient once:  sum {losses.sum()}, mean {losses.mean()}")
print(f"every patient twice: sum {losses_twice.sum()}, mean {losses_twice.mean()}")
print(f"R² with the training mean: {1 - mse(actual, predicted) / mse(actual, baseline):.3f}")
print(f"R² with the test mean:     {1 - rse(actual, predicted):.3f}")
print(f"R² from scikit-learn:      {r2_score(actual, predicted):.3f}")

# %% [markdown] slide=["# Take-aways: measuring errors", "@item 1-4", "# Take-aways: comparing models", "@item 5-6"]
# ## Take-aways
#
# - Evaluate a model on patients it has never seen. An overfitted model can be perfect on its training set.
# - Plot the errors first. Their mean says little, because positive and negative errors cancel.
# - MAE and RMSE are in the outcome's units. Large errors, including typos, count for more in RMSE.
# - The mean minimises squared error, and the median minimises absolute error.
# - Always compare with a baseline. RAE, RSE and RRSE are 1 for predicting the mean, and $R^2 = 1 - \text{RSE}$ is negative for a model that does worse.
# - A test error varies with the split, so show its spread over many splits. To compare two models, take their difference within each split.

# %% [markdown] slide=[]
# ## Further reading
#
# - James G, Witten D, Hastie T, Tibshirani R, Taylor J. *An Introduction to Statistical Learning, with Applications in Python.* Springer, 2023. Chapter 2 covers training error, test error and overfitting.
# - Hodson TO. Root-mean-square error (RMSE) or mean absolute error (MAE): when to use them or not. *Geoscientific Model Development* 2022;15:5481–5487.
# - Kvålseth TO. Cautionary note about R². *The American Statistician* 1985;39:279–285.

# %% [markdown] slide=[]
# **Data:** Efron, Hastie, Johnstone and Tibshirani, Least angle regression, *Annals of Statistics* 2004;32:407–499, as supplied with scikit-learn. Its notes call one column "possibly" the logarithm of triglycerides; we read it so, and infer the unit from the values.
#
# **Now try** [the exercises](../exercises/01_regression_errors.ipynb). **Next:** [lecture 2](02_confusion_matrix.ipynb), where the prediction is a diagnosis. Or go back to the [start page](../start.ipynb).
