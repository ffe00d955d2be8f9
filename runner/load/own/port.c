#include "runner/load/own/port.h"

static void port_clear(gpointer port)
{
    g_array_unref(((Port *)port)->views);
}

GArray *ports_new(void)
{
    GArray *ports = g_array_new(false, false, sizeof(Port));
    g_array_set_clear_func(ports, port_clear);
    return ports;
}

Port *ports_add(GArray *ports, Port port)
{
    port.views = g_array_new(false, false, sizeof(View));
    g_array_append_val(ports, port);
    return &g_array_index(ports, Port, ports->len - 1);
}

const View *port_find_view(const Port *port, const char *name)
{
    for (guint n = 0; name && n < port->views->len; n++) {
        const View *view = &g_array_index(port->views, View, n);
        if (g_strv_contains(view->names, name))
            return view;
    }
    return NULL;
}

const View *port_choose_view(const Port *port, const char *name)
{
    const View *view = port_find_view(port, name);
    for (guint n = 0; !view && n < port->views->len; n++) {
        if (g_array_index(port->views, View, n).is_used)
            view = &g_array_index(port->views, View, n);
    }
    return view ? view : &g_array_index(port->views, View, 0);
}

const View *ports_find_value(const GArray *ports, const char *name)
{
    for (guint n = 0; n < ports->len; n++) {
        const Port *port = &g_array_index(ports, Port, n);
        const View *view = port->kind == PORT_VALUE ? port_find_view(port, name) : NULL;
        if (view)
            return view;
    }
    return NULL;
}

const char *port_name(const Port *port)
{
    return port_choose_view(port, NULL)->names[0];
}

char *port_describe(const Port *port)
{
    GString *text = g_string_new(NULL);
    if (port_name(port))
        g_string_printf(text, "\"%s\" ", port_name(port));
    if (port->is_argument)
        g_string_append_printf(text, "(argument %u)", port->binding);
    else if (port->kind == PORT_VALUE)
        g_string_append_printf(text, "(byte %u)", port->offset);
    else
        g_string_append_printf(text, "(set %u, binding %u)", port->set, port->binding);
    return g_string_free(text, false);
}

char *ports_describe(const GArray *ports, PortKind kind)
{
    GString *text = g_string_new(NULL);
    for (guint n = 0; n < ports->len; n++) {
        const Port *port = &g_array_index(ports, Port, n);
        if ((port->kind == PORT_VALUE) != (kind == PORT_VALUE))
            continue;
        g_autofree char *one = port_describe(port);
        g_string_append_printf(text, "%s%s", text->len ? ", " : "", one);
    }
    return g_string_free(text->len ? text : g_string_append(text, "none"), false);
}
