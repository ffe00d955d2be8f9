/*
 * What Vulkan's registry says that a kernel on buffers can need. registry.py writes the tables, and
 * each ends with a row of zeros.
 */
#pragma once

#include <stddef.h>
#include <volk.h>

#define NEVER_CORE UINT32_MAX

/* A VkBool32 of a struct. */
typedef struct {
    const char *name;
    size_t offset;
} RegistrySwitch;

extern const RegistrySwitch *const registry_core_features;  /* of VkPhysicalDeviceFeatures */
extern const RegistrySwitch *const registry_float_controls; /* of their properties */

typedef struct {
    const char *name;
    VkFlags bit;
} RegistryBit;

extern const RegistryBit registry_subgroup_operations[];

typedef struct {
    const char *name;
    uint32_t least_version; /* in which the rest of this table is all that it depends on */
    uint32_t core_version;
} RegistryExtension;

extern const RegistryExtension registry_extensions[];

/* A struct of features. Several extensions may share one. */
typedef struct {
    VkStructureType type;
    size_t size;
    const char *extension; /* that brings it before `first_version`; or NULL */
    uint32_t first_version;
    uint32_t end_version; /* from which another holds its members */
    const RegistrySwitch *switches;
} RegistryStruct;

extern const RegistryStruct registry_structs[];

/* What allows a SPIR-V capability or extension. */
typedef struct {
    const char *name;
    uint32_t capability;
    const char *const *ways; /* any one will do: see VulkanFeatures.names */
} RegistryRule;

extern const RegistryRule registry_capabilities[];
extern const RegistryRule registry_spirv_extensions[];
