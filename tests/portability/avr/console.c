/* Sends what printf prints to the serial port, in hexadecimal since simavr shows only plain lines,
   and halts the simulator after main. */
#ifdef __AVR__
#include <avr/interrupt.h>
#include <avr/io.h>
#include <avr/sleep.h>
#include <stdio.h>

static void send(char c) {
    loop_until_bit_is_set(UCSR0A, UDRE0);
    UDR0 = (uint8_t)c;
}

static int put(char c, FILE *stream) {
    (void)stream;
    send('<');
    send("0123456789abcdef"[(uint8_t)c >> 4]);
    send("0123456789abcdef"[c & 15]);
    send('\n');
    return 0;
}

static FILE console = FDEV_SETUP_STREAM(put, NULL, _FDEV_SETUP_WRITE);

__attribute__((constructor)) static void begin(void) {
    UCSR0B = _BV(TXEN0);
    stdout = &console;
}

__attribute__((destructor)) static void halt(void) {
    cli();
    sleep_enable();
    sleep_cpu();
}
#endif

typedef int avr_console; /* C forbids an empty file */
