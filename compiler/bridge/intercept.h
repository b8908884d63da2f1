// Where clang has no hook, the linker's --wrap puts a function of ours in front of one of clang's: it adjusts the
// arguments and calls the original. The build wraps every symbol that INTERCEPT names. Calls from within the file that
// defines the original are not caught.
#pragma once

#define INTERCEPT(symbol, Result, name, parameters)                                                                    \
  Result name parameters asm("__real_" symbol);                                                                        \
  Result name##Leniently parameters asm("__wrap_" symbol);                                                             \
  Result name##Leniently parameters
