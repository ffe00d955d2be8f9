# Only headers are needed: the loader is opened at run time.
have_opencl = compiler.has_header('CL/cl.h', required: get_option('opencl'))

if have_opencl
  backend_arguments += '-DHAVE_OPENCL'
  backend_sources += files(
    'adapter.c', 'backend.c', 'batch.c', 'buffer.c', 'build_log.c', 'call.c', 'device.c',
    'drivers.c', 'job.c', 'kernel.c', 'offline.c', 'platform.c', 'program.c', 'signature.c',
    'builtins/builtins.c', 'builtins/device_info.c', 'builtins/global_size.c',
    'builtins/kernel_info.c', 'builtins/probe.c', 'builtins/ranges.c', 'builtins/refusals.c',
    'builtins/subgroup_info.c', 'builtins/transfers.c', 'builtins/wide_offset.c')
  backend_sources += embed.process('builtins/query_kernels.cl', 'builtins/query_subgroups.cl',
                                   'builtins/ranges.cl')
endif
