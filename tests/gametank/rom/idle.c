/* A test ROM idles, and the test calls its functions. */
int main(void) { return 0; }
