"""feedback.zip: everyone's feedback, under the names by which their system hands it out."""

from collections.abc import Mapping

from course_tools.classroom import lms
from course_tools.classroom.assignment import Assignment
from course_tools.classroom.downloads import FEEDBACK_MARK
from course_tools.classroom.people import Person
from course_tools.classroom.reports import feedback
from course_tools.files import zipped


def feedback_zip(
    assignment: Assignment, parts: Mapping[Person, list[feedback.Part]]
) -> tuple[bytes, list[str]]:
    """The zip, if there is anything to put in it, and what the instructor should know."""
    used = [lms.SYSTEMS[each.student.lms or None] for each in assignment.record.submissions]
    system = next((s for s in [assignment.system, *used] if s and s.feedback_form), None)
    if not system:
        return b"", []
    write = feedback.notebook if system.feedback_form == "notebook" else feedback.page
    waiting = {row.person for row in assignment.rows if row.review}
    claims, left_out = assignment.claims(), []
    # A file that came by e-mail is no attachment, whatever numbers its name has.
    sent = (each for each in assignment.record.submissions if each.student.lms == system.name)
    known = {file.name for each in sent for file in each.files}
    entries: dict[str, bytes] = {}
    for person in (person for person in parts if person not in waiting):
        members = [m for m in person.match.rows if {r.person for r in claims[m]} == {person}]
        files = [file for each in reversed(person.submissions) for file in each.files]
        files += [person.chosen.file] if person.chosen and person.chosen.file else []
        names = [file.name for file in files]
        if assignment.system is system:
            places = system.feedback_names([name for name in names if name in known], members)
        else:  # nothing to check an id against, so not the file that another student sent
            places = system.feedback_names(names[: len(files) - bool(person.chosen)], None)
        entries |= dict.fromkeys(places, write(person.name, parts[person]))
        left_out += [person.name] * (not places)
    if not entries:
        needs = f"feedback.zip needs the export from {system.name}: give it with --gradebook."
        return b"", [needs] * bool(left_out and assignment.system is not system)
    by_hand = f"Not in feedback.zip, so send their page from feedback/: {'; '.join(left_out)}"
    return zipped(entries, comment=FEEDBACK_MARK), [by_hand] * bool(left_out)
