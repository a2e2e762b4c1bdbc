// Serves a folder on this machine only. As a program, it serves dist/ on the port that it is given.
import { fileURLToPath } from "node:url";
import { context } from "esbuild";

export async function serve(folder, port = 0) {
  const server = await context({});
  const address = await server.serve({ servedir: folder, host: "127.0.0.1", port });
  return { url: `http://127.0.0.1:${address.port}/`, close: () => server.dispose() };
}

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  console.log(`The playground is at ${(await serve("dist", Number(process.argv[2]))).url}`);
}
