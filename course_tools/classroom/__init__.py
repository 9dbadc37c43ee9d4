"""Turn what a class has handed in into grades, a gradebook and feedback.

The work goes one way, and each stage returns frozen values:

    intake      adds a download to the `record`
    portfolios  gathers what each student has handed in
    choosing    picks the file that counts
    running     gets that file's verdicts
    judging     makes a grade of them, and raises any doubt as one of the `remarks`
    deciding    applies what the instructor has settled
    entering    picks the grades that go into the gradebook
    render      writes all of it in English

`pipeline` joins the stages. Only the commands save the record, through `store`.
"""
