/* Goes after a bot's own text, and lets host.c reach its board and its function. */
_Static_assert(sizeof board == sizeof(int[3][3]), "board must be an int[3][3]");

int *tateti_cell(int tateti_number) { return (int *)&board[tateti_number % 3][tateti_number / 3]; }

void tateti_move(int tateti_player) { TATETI_ENTRY(tateti_player); }
