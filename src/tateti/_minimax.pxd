# The board checks that the other compiled modules share.

cdef int other(int player) noexcept nogil
cdef bint is_empty(int board[3][3], int x, int y) noexcept nogil
cdef void add_piece(int board[3][3], int x, int y, int player) noexcept nogil
cdef void remove_piece(int board[3][3], int x, int y) noexcept nogil
cdef bint is_winner(int board[3][3], int player) noexcept nogil
cdef int check_winner(int board[3][3]) noexcept nogil
cdef bint is_full(int board[3][3]) noexcept nogil
cdef int load_board(int board[3][3], bytes cells) except -1
cdef int check_player(int player) except -1
