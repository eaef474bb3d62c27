"""Who Ultimate's engine is measured against."""

from tateti.position import state_of
from tateti.rules.ultimate import board_results, cell_name, place_of


def beginner(position, rng):
    """Takes a small board when it can, and otherwise plays at random. It never looks ahead."""

    def boards_won(position):
        return board_results(state_of(position)).count(mover)

    mover, moves = state_of(position).player, position.legal_moves
    taking = [move for move in moves if boards_won(position.play(move)) > boards_won(position)]
    return rng.choice(taking or moves)


class Mcts:
    """OpenSpiel's C++ bot, following one game. On a free move it acts twice: board, then cell."""

    def __init__(self, seed):
        import pyspiel

        game = pyspiel.load_game("ultimate_tic_tac_toe")
        rollouts = pyspiel.RandomRolloutEvaluator(n_rollouts=1, seed=seed)
        self._bot = pyspiel.MCTSBot(
            game,
            rollouts,
            uct_c=2,
            max_simulations=10_000,
            max_memory_mb=1000,
            solve=True,
            seed=seed,
            verbose=False,
        )
        self._state = game.new_initial_state()
        self._board = None  # that the last move sent it to

    def choose(self):
        state, board = self._state.clone(), self._board
        if self._is_free():
            board = self._bot.step(state)
            state.apply_action(board)
        return cell_name(board, self._bot.step(state))

    def follow(self, move):
        board, cell = place_of(move)
        for action in [board, cell] if self._is_free() else [cell]:
            self._state.apply_action_with_legality_check(action)
        self._board = cell

    def _is_free(self):
        return self._state.action_to_string(self._state.legal_actions()[0]).startswith("Choose")
