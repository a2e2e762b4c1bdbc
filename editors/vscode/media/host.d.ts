declare function acquireVsCodeApi(): { postMessage(message: object): void };
