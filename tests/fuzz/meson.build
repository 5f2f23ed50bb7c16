# scripts/fuzz adds the sanitizers and the coverage that make these useful.
foreach target : ['containers', 'framing', 'decoder']
  executable('fuzz-' + target, target + '.c', 'target.c', dependencies: parsers,
             link_args: '-fsanitize=fuzzer')
endforeach
executable('fuzz-anonymiser', 'anonymiser.c', 'target.c', anonymiser_sources,
           dependencies: [parsers, sqlite, xxhash], link_args: '-fsanitize=fuzzer')
executable('fuzz-typed', 'typed.c', dependencies: cmd, link_args: '-fsanitize=fuzzer')
