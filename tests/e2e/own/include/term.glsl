float term(float value) { return SQUARE ? value * value : value; }
