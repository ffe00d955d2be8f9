#include "item.h"
#define TWICE(x) ((x)*2)
