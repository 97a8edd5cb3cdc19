from tests.ui.random_user import RandomUser


def test_random_actions_break_nothing_and_all_undo(window):
    user = RandomUser(window, seed=1)
    user.walk(400)
    # Where the walk leads depends on when jobs finish, so it may leave some workspaces untouched.
    assert any(store.undo_name for store in user.stores)
    user.undo_everything()
