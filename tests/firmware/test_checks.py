import msgspec

from engine.i18n.messages import message
from engine.sighting import Unsure
from firmware.devices.camera import Frame
from firmware.settings import Settings
from firmware.setup import checks


def test_a_thing_on_the_mat_fails_no_check(told):
    class Still:
        def read(self):
            return Frame(told.table.handle.picture.image, 0.0)

        def close(self):
            pass

    told.begin()
    told.look, told.follow = lambda image, learn=False: Unsure(message("sight.markers")), lambda image, t: told.seen
    assert [check.ok for check in checks.camera_and_view(Still, told.table.handle.game)] == [True, True]


def test_a_running_table_fails_for_a_lost_mat_and_not_for_a_hidden_place(told):
    def view():
        assert told.show(2).state["doubt"]
        state = msgspec.convert(told.state, checks.RunningTable)
        return next(check for check in checks.of_a_running_table(Settings(), state) if check.check == "view")

    told.in_the_way = message("words", text="Something is in my way.")
    told.begin()
    assert view().ok
    told.seen = Unsure(message("sight.no_mat"))
    assert view().detail.startswith("I cannot find the mat")
