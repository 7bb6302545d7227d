"""Load testers: vLLM, SGLang, GuideLLM, AIPerf and GenAI-Perf. Single keys are picked; no block is ever kept."""
