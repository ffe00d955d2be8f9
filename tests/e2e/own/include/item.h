#pragma once
typedef struct {
    uchar flag;
    float4 place;
} Item;
