/* Valid modules from words or assembly, and modules as assembly: all through SPIRV-Tools. */
#pragma once

#include "shaders/spirv/features.h"
#include "shaders/spirv/module.h"

/* `layouts` gets the features that the module's offsets and strides need. */
bool module_validate(const Module *module, FeatureSet *layouts, GError **error);

/* Of any bytes that are meant for OpenCL. Gives the version in their header, or 0. */
uint32_t kernel_module_validate(GBytes *code, GError **error);

/* Parses and validates any bytes. */
Module *module_read(GBytes *code, FeatureSet *layouts, GError **error);

typedef struct {
    const char *text;
    SourceLine place; /* of the whole */
    /* Of a line of the text, counted from 0. */
    SourceLine (*locate)(const void *context, unsigned line);
    const void *context;
    uint32_t version; /* to make; 0 for the lowest that serves */
} Assembly;

/* A valid module. */
Module *module_assemble(const Assembly *assembly, FeatureSet *layouts, GError **error);

char *module_disassemble(const Module *module);

/* "OpIAdd". It lasts as long as the process. */
const char *opcode_name(SpvOp opcode);

/* The instruction as assembly, without its result id. */
char *module_describe(const Module *module, const Instruction *instruction);
