from tests.ui.random_user import RandomUser


def test_random_actions_break_nothing_and_all_undo(window):
    user = RandomUser(window, seed=1)
    user.walk(400)
    assert all(store.undo_name for store in user.stores[:2])
    user.undo_everything()
