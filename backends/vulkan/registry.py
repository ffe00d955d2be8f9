#!/usr/bin/env python3
"""Writes the tables of registry.h from Vulkan's registry: registry.py vk.xml spirv.h OUTPUT."""

import re
import sys
from pathlib import Path
from xml.etree.ElementTree import Element, parse

NEWEST_MINOR = 3  # that the backend asks for
# Their features bear on a kernel, though no capability or SPIR-V extension says so.
UNDECLARED_EXTENSIONS = [
    "VK_EXT_robustness2", "VK_EXT_scalar_block_layout", "VK_EXT_subgroup_size_control",
    "VK_KHR_maintenance4", "VK_KHR_shader_atomic_int64", "VK_KHR_shader_float16_int8",
    "VK_KHR_shader_subgroup_extended_types", "VK_KHR_uniform_buffer_standard_layout",
    "VK_KHR_robustness2", "VK_KHR_zero_initialize_workgroup_memory"]
UNDECLARED_FEATURES = ["robustBufferAccess", "subgroupBroadcastDynamicId"]
# Extensions and features for other stages, for other resources than buffers, or for the host.
UNWANTED = re.compile(
    "attachment|captureReplay|clip|cull|demote|depth|descriptor_?(binding|heap)|draw|fragment|"
    "geometry|graph|image|mesh|multiDevice|multiview|nullDescriptor|output|(?<!ar)ray|resource|"
    "raster|sample|shading|stencil|tensor|terminate|tessellation|texel|texture|tile|transform|"
    "vertex|viewport",
    re.IGNORECASE)


def minor_of(version: str) -> int | None:
    found = re.fullmatch(r"VK_(?:API_)?VERSION_1_(\d+)", version)
    return int(found[1]) if found else None


def is_for_vulkan(element: Element, attribute: str) -> bool:
    return "vulkan" in element.get(attribute, "vulkan").split(",")


def holds(expression: str) -> bool:
    """Of 0 and 1 in parentheses, with + for "and" and a comma for "or"."""
    while "(" in expression:
        expression = re.sub(r"\(([^()]*)\)", lambda inner: str(int(holds(inner[1]))), expression)
    return any("0" not in terms for terms in expression.split(","))


class Registry:
    def __init__(self, root: Element) -> None:
        self.root = root
        self.types = {each.attrib["name"]: each for each in root.iterfind("types/type[@name]")}
        self.extensions = {each.attrib["name"]: each
                           for each in root.iterfind("extensions/extension")
                           if is_for_vulkan(each, "supported")}
        named = {name for enable in root.iterfind("*/*/enable")
                 for key in ("extension", "requires") for name in enable.get(key, "").split(",")}
        self.wanted = sorted(name for name, each in self.extensions.items()
                             if name in named.union(UNDECLARED_EXTENSIONS)
                             and not UNWANTED.search(name) and "platform" not in each.attrib
                             # It may not be enabled beside the one that replaced it.
                             and each.get("deprecatedby") not in self.extensions)
        self.usable = [name for name in self.wanted if self.can_enable(name, NEWEST_MINOR)]

    def core_minor(self, extension: str) -> int | None:
        minor = minor_of(self.extensions[extension].get("promotedto", ""))
        return minor if minor is not None and minor <= NEWEST_MINOR else None

    def has(self, name: str, minor: int) -> bool:
        if name not in self.extensions:
            since = minor_of(name)
            return since is not None and since <= minor
        core = self.core_minor(name)
        return (core is not None and core <= minor) or (name in self.wanted
                                                        and self.can_enable(name, minor))

    def can_enable(self, name: str, minor: int) -> bool:
        """Whether all that it depends on is in that version, or is enabled beside it."""
        extension = self.extensions[name]
        older_form = [*extension.get("requires", "").split(","),
                      "VK_VERSION_" + extension.get("requiresCore", "1.0").replace(".", "_")]
        depends = extension.get("depends", "+".join(filter(None, older_form)))
        return holds(re.sub(r"[\w:]+", lambda each: str(int(self.has(each[0], minor))), depends))

    def feature_structs(self, extension: str) -> list[str]:
        listed = (self.types.get(each.attrib["name"])
                  for each in self.extensions[extension].iterfind("require/type"))
        names = {each.get("alias", each.attrib["name"]) for each in listed if each is not None}
        return sorted(name for name in names if name in self.types and
                      "VkPhysicalDeviceFeatures2" in self.types[name].get("structextends", ""))

    def members(self, struct: str) -> list[str]:
        names = (member.findtext("name", "") for member in self.types[struct].iterfind("member")
                 if member.findtext("type") == "VkBool32" and is_for_vulkan(member, "api"))
        return [name for name in names if not UNWANTED.search(name)]

    def structure_type(self, struct: str) -> str:
        return self.types[struct].findall("member")[0].attrib["values"]

    def header_version(self) -> int:
        return next(int(name.tail or 0) for each in self.root.iterfind("types/type")
                    for name in each.iterfind("name")
                    if name.text == "VK_HEADER_VERSION" and is_for_vulkan(each, "api"))


def version(minor: int | None) -> str:
    return "NEVER_CORE" if minor is None else f"VK_API_VERSION_1_{minor}"


def table(kind: str, name: str, rows: list[str]) -> str:
    return f"const {kind} {name}[] = {{\n" + "".join(f"    {{{row}}},\n" for row in [*rows, "0"]) \
        + "};\n"


def switches(struct: str, members: list[str]) -> str:
    rows = "".join(f'{{"{name}", offsetof({struct}, {name})}}, ' for name in members)
    return f"(const RegistrySwitch[]){{{rows}{{0}}}}"


class Writer:
    def __init__(self, registry: Registry) -> None:
        self.registry = registry
        self.features = set(UNDECLARED_FEATURES).union(
            (enable.attrib["feature"] for enable in registry.root.iterfind("*/*/enable[@feature]")
             if re.fullmatch(r"VkPhysicalDevice(Vulkan1\d)?Features", enable.attrib["struct"])
             and not UNWANTED.search(enable.attrib["feature"])),
            *(registry.members(struct) for name in registry.usable
              for struct in registry.feature_structs(name)))

    def wanted_switches(self, struct: str) -> str:
        return switches(struct, [name for name in self.registry.members(struct)
                                 if name in self.features])

    def struct_row(self, struct: str, extension: str, first: int | None, end: int | None) -> str:
        return (f"{self.registry.structure_type(struct)}, sizeof({struct}), {extension}, "
                f"{version(first)}, {version(end)}, {self.wanted_switches(struct)}")

    def structs(self) -> list[str]:
        """Vulkan 1.2 brought a struct for each version, beside which its parts may not stand."""
        rows = [self.struct_row(f"VkPhysicalDeviceVulkan1{minor}Features", "NULL", max(minor, 2),
                                None) for minor in range(1, NEWEST_MINOR + 1)]
        for name in self.registry.usable:
            core = self.registry.core_minor(name)
            rows += [self.struct_row(struct, f'"{name}"', core, core and max(core, 2))
                     for struct in self.registry.feature_structs(name)]
        return rows

    def extensions(self) -> list[str]:
        def least(name: str) -> int:
            return next(minor for minor in range(1, NEWEST_MINOR + 1)
                        if self.registry.can_enable(name, minor))
        return [f'"{name}", {version(least(name))}, {version(self.registry.core_minor(name))}'
                for name in self.registry.usable]

    def way(self, enable: Element) -> str | None:
        """The name in VulkanFeatures that meets it, if there can be one."""
        if "version" in enable.attrib:
            minor = minor_of(enable.attrib["version"]) or 0
            return f"Vulkan 1.{minor}" if minor <= NEWEST_MINOR else None
        if "extension" in enable.attrib:
            name = enable.attrib["extension"]
            return name if name in self.registry.usable else None
        if "feature" in enable.attrib:
            return enable.attrib["feature"] if enable.attrib["feature"] in self.features else None
        return enable.attrib["member" if enable.attrib["value"] == "VK_TRUE" else "value"]

    def rule(self, element: Element, number: str) -> str:
        ways = dict.fromkeys(filter(None, map(self.way, element.iterfind("enable"))))
        listed = "".join(f'"{way}", ' for way in ways)
        return f'"{element.attrib["name"]}", {number}, (const char *const[]){{{listed}NULL}}'

    def write(self, spirv_header: str) -> str:
        root = self.registry.root
        numbers = dict(re.findall(r"SpvCapability(\w+) = (\d+)", spirv_header))
        bits = sorted({each.attrib["value"] for each in
                       root.iterfind("*/*/enable[@member='subgroupSupportedOperations']")})
        floats = "VkPhysicalDeviceFloatControlsProperties"
        return "\n".join([
            '#include "backends/vulkan/registry.h"\n',
            f"_Static_assert(VK_HEADER_VERSION == {self.registry.header_version()},",
            '               "-Dvulkan_registry must name the vk.xml of these headers");\n',
            "const RegistrySwitch *const registry_core_features = "
            f"{self.wanted_switches('VkPhysicalDeviceFeatures')};\n",
            "const RegistrySwitch *const registry_float_controls = "
            f"{switches(floats, self.registry.members(floats))};\n",
            table("RegistryBit", "registry_subgroup_operations",
                  [f'"{bit}", {bit}' for bit in bits]),
            table("RegistryExtension", "registry_extensions", self.extensions()),
            table("RegistryStruct", "registry_structs", self.structs()),
            table("RegistryRule", "registry_capabilities",
                  [self.rule(each, numbers[each.attrib["name"]])
                   for each in root.iterfind("*/spirvcapability")
                   if each.attrib["name"] in numbers]),
            table("RegistryRule", "registry_spirv_extensions",
                  [self.rule(each, "0") for each in root.iterfind("*/spirvextension")])])


def main() -> None:
    registry, spirv_header, output = map(Path, sys.argv[1:])
    writer = Writer(Registry(parse(registry).getroot()))
    output.write_text(writer.write(spirv_header.read_text(encoding="utf-8")), encoding="utf-8")


if __name__ == "__main__":
    main()
