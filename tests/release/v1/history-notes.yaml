format_version: 1
rounds:
  v90.0:
    announced: 2030-04
    repository: example/fictional_results_v90.0
    commit: 0123456789abcdef0123456789abcdef01234567
    caveats:
      - Every figure of this round is invented.
      - So is this caveat.
  v90.1:
    announced: 2030-09-10
