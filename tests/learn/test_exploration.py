from tateti import Position
from tateti.learn.exploration import TEACHING_POSITION, Exploration


def teaching(method="minimax", **options):
    return Exploration(Position(TEACHING_POSITION), method, **options)


def test_the_teaching_position_has_a_cut_off_and_a_mirror_image_in_plain_view():
    assert any(child.skipped for child in teaching("alpha-beta").trace.root.children)
    assert any(child.from_table for child in teaching("cached").trace.root.children)


def test_stepping_over_takes_one_whole_subtree_at_a_time():
    exploration, passed = teaching(), []
    while not exploration.finished:
        exploration.step_over()
        passed.append(exploration.step.node.move if exploration.step.node.parent else "root")
    assert passed == ["c1", "b2", "c2", "c3", "root"]


def test_steps_stay_within_the_search():
    exploration = teaching()
    exploration.go_to_step(-5)
    assert exploration.number == 0
    exploration.go_to_step(10**9)
    assert exploration.finished


def test_going_to_a_node_shows_the_step_that_scores_it():
    exploration = teaching()
    root = exploration.view
    for child in reversed(root.children):
        exploration.go_to_node(child)
        assert exploration.step == ("settle", child)
        assert exploration.view == child
    leaf = child.children[0]
    exploration.go_to_node(leaf)
    assert (leaf.size, exploration.view, exploration.child_to_enter) == (1, child, leaf)
    exploration.go_to_node(root)
    assert exploration.finished


def test_switching_method_keeps_the_position_and_a_finished_view():
    exploration = teaching(finished=True)
    exploration.switch_to("alpha-beta")
    assert exploration.finished
    assert exploration.trace.nodes == 27
    assert exploration.traces["alpha-beta"].nodes == 27


def test_choosing_the_chosen_method_keeps_the_step():
    exploration = teaching()
    exploration.go_to_step(7)
    exploration.switch_to("minimax")
    assert exploration.number == 7


def test_a_horizon_outlasts_a_change_of_method_and_the_counts_follow_it():
    exploration = teaching(horizon=1)
    exploration.switch_to("cached")
    assert exploration.reach == 1
    assert {trace.nodes for trace in exploration.traces.values()} == {5}
    exploration.look_ahead(4)
    assert exploration.trace.horizon is None
    assert exploration.traces["minimax"].nodes == 45


def test_the_count_of_visited_positions_rises_by_one_with_each_try():
    exploration, tries = Exploration(Position(TEACHING_POSITION), "alpha-beta"), 0
    for number in range(exploration.trace.last_step + 1):
        exploration.go_to_step(number)
        tries += exploration.step.kind == "try"
        assert exploration.visited == tries
    assert tries == 27
