"""`crosstable director`: whatever the console does, from any machine."""

from crosstable.cli.director import assignment_results, erasure, files, login, people, tournaments
from crosstable.cli.groups import add_commands, new_group
from crosstable.text import EVENT_KINDS

app = new_group("Direct a hall from the command line. Begin with login.", "\n\n".join(EVENT_KINDS.values()))

add_commands(app, "Begin", login.login, tournaments.create)
app.add_typer(assignment_results.app, name="assignment", rich_help_panel="Begin")
add_commands(app, "Bring in a class", files.class_list, files.enter_class, files.slips)
add_commands(
    app,
    "Run a tournament",
    *(tournaments.show, tournaments.change, tournaments.add_bots, tournaments.remove_bots),
    *(tournaments.draw, tournaments.start, tournaments.pause, tournaments.resume, tournaments.cancel),
)
add_commands(app, "Take its results", tournaments.correct, files.export, files.gradebook)
add_commands(
    app,
    "Look after people",
    *(people.people, people.kick, people.readmit, people.reset_password),
    *(people.rename, people.appoint, people.policy),
)
add_commands(
    app,
    "Look after the hall",
    *(files.publish, files.unpublish, files.backup, files.transfer),
    *(people.audit, login.recover, login.logout),
)
add_commands(app, "Erase for good", erasure.erase, erasure.erase_class, erasure.erase_tournament)
