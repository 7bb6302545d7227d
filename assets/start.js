// Dash starts once the rest of this bundle has defined its callbacks.
queueMicrotask(() => new DashRenderer());
