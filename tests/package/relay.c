/* Stands in for git.exe under Wine, which cannot join a pipe to a Linux program. It hands its
   folder, arguments and streams to test_port.py, which runs the real git. */
#include <stdio.h>

#ifdef _WIN32
#include <stdlib.h>
#include <windows.h>

static SOCKET reach_test(void) {
    struct sockaddr_in address = {.sin_family = AF_INET,
                                  .sin_port = htons((u_short)atoi(getenv("RELAY_PORT"))),
                                  .sin_addr.s_addr = htonl(INADDR_LOOPBACK)};
    SOCKET line = socket(AF_INET, SOCK_STREAM, 0);
    if (connect(line, (struct sockaddr *)&address, sizeof address) != 0)
        exit(99);
    return line;
}

static void send_word(SOCKET line, const wchar_t *word) {
    send(line, (const char *)word, (int)(2 * wcslen(word) + 2), 0);
}

static DWORD WINAPI send_input(void *line) {
    char block[4096];
    for (DWORD size;
         ReadFile(GetStdHandle(STD_INPUT_HANDLE), block, sizeof block, &size, NULL) && size;)
        send((SOCKET)line, block, (int)size, 0);
    return (DWORD)shutdown((SOCKET)line, 1);
}

static void pass_on(SOCKET line, DWORD stream) {
    char block[4096];
    for (int size; (size = recv(line, block, sizeof block, 0)) > 0;)
        WriteFile(GetStdHandle(stream), block, (DWORD)size, &(DWORD){0}, NULL);
}

int wmain(int count, wchar_t **words) {
    WSAStartup(MAKEWORD(2, 2), &(WSADATA){0});
    SOCKET control = reach_test(), streams = reach_test();
    send_word(control, _wgetcwd(NULL, 0));
    for (int i = 1; i < count; i++)
        send_word(control, words[i]);
    shutdown(control, 1);
    CreateThread(NULL, 0, send_input, (void *)streams, 0, NULL);
    pass_on(streams, STD_OUTPUT_HANDLE);
    unsigned char status = 99;
    recv(control, (char *)&status, 1, 0);
    pass_on(control, STD_ERROR_HANDLE);
    return status;
}
#endif
