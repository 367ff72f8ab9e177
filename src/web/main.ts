import { html } from "../report/html.js";
import { style } from "../report/style.js";
import { offerReading } from "./read.js";
import { Search } from "./search.js";
import { Setup } from "./setup.js";

document.head.insertAdjacentHTML("afterbegin", html`<style>${style}</style>`.text);
document.querySelector("main")?.removeAttribute("hidden");

offerReading((loaded) => new Setup(loaded, (options, fileName) => new Search(options, fileName).start()));
