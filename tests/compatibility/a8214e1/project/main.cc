#include "stack.h"

Stack stack{{2}, {7, 8}, 0, 0};

int main() { return stack.used; }
