# What the result files do not say about each round. `endpoints-dashboard history --notes` copies it into history.json.
format_version: 1
rounds:
  v4.0:
    commit: 3c4a1cf196b70175cfe7c59e067cd1d923aa4f3f
    caveats:
      - Only the winner's log was read, and our copy of it is model-transcribed.
      - The other 22 candidates are known from MLCommons' cm4mlperf-results, which lists queries/s and no tokens/s, so
        the winner was chosen by queries/s and nothing can be ranked per accelerator.
      - The winner was a Preview system; we have no tokens/s for the best one that was on sale.
      - The date is the announcement as third parties report it.
  v4.1:
    commit: 198fc46799b3328b36ee4bcbdebfa2db5a8e6183
    caveats:
      - The list is complete, and every figure comes from its run's log.
      - Two open-division entries ran Llama 2 7B and are not counted.
      - The best per accelerator was a Preview system with a single accelerator.
  v5.0:
    repository: openshift-psap/performance-dashboard
    commit: 71007029fb5bced1d79808e7e64dc4c2af82ea55
    caveats:
      - No log was read. The figures come from a third party's copy of the results table, in
        openshift-psap/performance-dashboard.
      - A better result may be missing. That copy covers only the closed division, and lacks IDs 5.0-0024 to 5.0-0031
        and 5.0-0044.
      - Only the month of the announcement is known, from third parties.
  v5.1:
    commit: 965182b03376a00fcae415c54e560e1c83937932
    caveats:
      - The list was complete on 2025-09-09, and every figure comes from its run's log.
      - Nine open-division entries ran Llama 3.1 70B and are not counted.
      - The best system mixes two kinds of accelerator, 32 MI300X and 16 MI325X.
  v6.0:
    repository: gbeezybez/inference_results_v6.0
    commit: 4d3916ac9cf474b679cdfcf492d43a0559418ad1
    caveats:
      - The logs were read in a fork, gbeezybez/inference_results_v6.0, as it stood before its owner changed anything,
        and not in MLCommons' own repository. The winning score agrees with the published one.
      - The list was complete on 2026-04-03. One open-division entry ran Llama 3.1 70B and is not counted.
      - We count 87 accelerators, as the system's own name does; the round's summary multiplies 11 nodes by 8 and gets 88.
      - The round was announced on 2026-04-01, after the commit that dates it here.
  v6.1:
    commit: 10ecdffda3bb94d71f0203a6ca8e20c17943f27c
    caveats:
      - No log was read. All 39 figures are model-transcribed from MLCommons' summary.csv, which has no open-division
        Server entry for this model.
      - That table keeps six significant digits, so a log may differ in the last place.
      - The date is the announcement as third parties report it.
