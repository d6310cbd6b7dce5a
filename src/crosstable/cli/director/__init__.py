"""`crosstable director`: whatever the console does, from any machine."""

from crosstable.cli.director import files, login, people, tournaments
from crosstable.cli.groups import new_group

app = new_group("Direct a hall from the command line. Begin with login.")

for command in (
    *(login.login, login.logout, login.recover),
    *(tournaments.create, tournaments.show, tournaments.change),
    *(tournaments.add_bots, tournaments.remove_bots, tournaments.draw, tournaments.start),
    *(tournaments.pause, tournaments.resume, tournaments.cancel, tournaments.correct),
    *(people.people, people.kick, people.readmit, people.reset_password, people.appoint),
    *(people.policy, people.audit),
    *(
        files.class_list,
        files.slips,
        files.export,
        files.backup,
        files.transfer,
        files.publish,
        files.unpublish,
    ),
):
    app.command()(command)
