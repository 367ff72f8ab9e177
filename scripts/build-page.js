/** The esbuild options of the static page, given those of the library's browser build. */
export function pageBuild(browser) {
  return {
    ...browser,
    entryPoints: ["main.ts", "index.html", "page.css"].map((name) => `src/web/${name}`),
    outdir: "dist/ui",
    loader: { ".html": "copy", ".csv": "text" },
    // The page is hosted without node_modules, so it carries every library but the stand-in for its own document.
    external: ["linkedom/worker"],
    splitting: true,
    minify: true,
  };
}
