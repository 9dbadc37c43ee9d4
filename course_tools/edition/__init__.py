"""The course as students get it: what `edition.toml` chooses, as a wheel and as a copy to work in.

The wheel's build imports all but `student_copy`, with nothing but the standard library at hand.
"""
