/* Puts the code that `mazeway solve` runs on a text file side by side.
 *
 * Linux maps a program 64 KiB at a time, on first use. Spread over the whole binary, these functions
 * cost about as much in page faults as a small maze does to solve. Each pattern matches the mangled
 * names of functions; one that matches nothing is harmless. To see what is missing:
 *
 *     perf record -e page-faults -c 1 -d mazeway solve maze.txt && perf script -F addr,sym
 */
SECTIONS {
  .text.solve : {
    /* The runtime, and small functions of the standard library */
    *(.text.main .text.*7mazeway4main* .text.*mazeway..memory* .text.*__rust_* .text.*std_detect*)
    *(.text.*3std3sys*stack_overflow* .text.*3std3sys4args* .text.*3std3sys*random* .text.*3std4sync*once* .text.*3std3sys4sync*once*)
    *(.text.*3std*2fs*File* .text.*3std*2fs*OpenOptions* .text.*try_statx* .text.*3std4path*Components*)
    *(.text.*3std2io5stdio* .text.*5alloc7raw_vec* .text.*5alloc3fmt* .text.*5alloc6string*)
    *(.text.*5alloc3str* .text.*5alloc5slice* .text.*5alloc3vec* .text.*drop_slow* .text.*dying_next*)
    *(.text.*alloc..vec..Vec*clone* .text.*4core3fmt5write* .text.*Formatter3pad* .text.*4core3ops*)
    *(.text.*4core3str* .text.*4core5array* .text.*core..str..iter* .text.*type_id* .text.*4into17h*)
    *(.text.*RF?T*Display* .text.*Filter*4next* .text.*FlattenCompat* .text.*6memchr*)
    *(.text.*BufWriter*Stdout* .text.*xgetbv* .text.*dec2flt*from_str* .text.*2io5Write9write_all*)
    /* Parsing the arguments */
    *(.text.*clap_lex* .text.*clap_builder*4util* .text.*clap_builder*7mkeymap* .text.*ValueParser*)
    *(.text.*clap_builder6parser* .text.*clap_builder7builder* .text.*get_required_usage*)
    *(.text.*mazeway_cli..commands..Command* .text.*mazeway_cli..commands..solve..*)
    *(.text.*mazeway_cli*flags* .text.*ShowFlags*)
    /* The command */
    *(.text.*mazeway_cli8commands7Command* .text.*mazeway_cli8commands5solve* .text.*mazeway_cli5input*)
    *(.text.*mazeway_cli8commands5cases* .text.*7mazeway6solver* .text.*7mazeway5cases*)
    *(.text.*7mazeway7answers* .text.*7mazeway8instance* .text.*7mazeway9questions*)
    *(.text.*7mazeway8validate* .text.*mazeway_profile7problem* .text.*mazeway_profile6output*)
    *(.text.*Problem*7default* .text.*mazeway_solve6puzzle8validate* .text.*mazeway_grid4maze*)
    *(.text.*mazeway_format*template* .text.*mazeway_format*printer* .text.*mazeway_grid*Answer*)
    *(.text.*drop_in_place?LT?mazeway* .text.*drop_in_place*clap* .text.*drop_in_place*Failure*)
    /* Reading and searching */
    *(.text.*encoding_rs_io* .text.*mazeway_parse*cases* .text.*mazeway_parse5cells*)
    *(.text.*mazeway_parse6detect* .text.*mazeway_parse4ends* .text.*mazeway_parse4text*)
    *(.text.*mazeway_parse*Options*clone* .text.*mazeway_parse*Style* .text.*detect_x86_level*)
    *(.text.*mazeway_solve6search* .text.*mazeway_solve*uniform*)
  }
} INSERT BEFORE .text;
