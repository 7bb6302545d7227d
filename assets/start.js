// Dash starts while plotly.js, the last and by far the largest script, is still on its way.
// Its Graph waits for a promise found here, where it would otherwise fetch a second copy.
window.Plotly = new Promise((loaded) => document.querySelector('script[src$="/plotly.js"]').addEventListener("load", loaded));
queueMicrotask(() => new DashRenderer());
