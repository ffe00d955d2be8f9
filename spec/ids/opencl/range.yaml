about: Work-item functions are right in launches that are not made of whole groups of a given size.
matrix:
  range: [odd_offset_1d, odd_offset_3d, short_group_1d, short_group_3d, short_group_only,
          short_group_offset, chosen_size_prime, chosen_size_3d, chosen_size_offset, axes_of_one]
builtin: range_$range
