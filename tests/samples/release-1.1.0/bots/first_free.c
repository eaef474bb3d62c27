int board[3][3];

void ia_move(int player)
{
    for (int x = 0; x < 3; x++)
        for (int y = 0; y < 3; y++)
            if (board[x][y] == 0) {
                board[x][y] = player;
                return;
            }
}
