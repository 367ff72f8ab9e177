import { Markup } from "./html.js";

/** The report's look, which the browser page shares. */
export const style = new Markup(`
:root{color-scheme:light dark;--page:#f4f5f7;--card:#fff;--ink:#1c2430;--soft:#566172;--rule:#dde1e7;--accent:#2463c2;--tint:#eaf1fc;--warning:#fdf1dc}
@media screen and (prefers-color-scheme:dark){:root{--page:#11151b;--card:#1a2029;--ink:#e6eaf0;--soft:#a3adbb;--rule:#323b48;--accent:#7db0f7;--tint:#212f44;--warning:#3d3018}}
*{box-sizing:border-box}
body{margin:0;background:var(--page);color:var(--ink);font:16px/1.5 system-ui,sans-serif;overflow-wrap:break-word}
main{max-width:1000px;margin:auto;padding:clamp(8px,2vw,24px)}
header{padding:12px 8px 0}
h1,h2,h3{margin:0;line-height:1.25}
h1{font-size:clamp(1.5rem,5vw,2rem)}
h2{font-size:1.25rem;margin-bottom:14px}
h3{font-size:1rem}
p{margin:8px 0}
section{margin:16px 0;padding:clamp(14px,3vw,28px);background:var(--card);border:1px solid var(--rule);border-radius:12px}
figure{margin:0;min-width:0;break-inside:avoid}
section>*+:is(figure,.pair){margin-top:24px}
section>h2+:is(figure,.pair){margin-top:0}
svg.plot{width:100%;max-width:480px}
svg.plot[width="420"]{overflow:visible}
.pair{display:grid;grid-template-columns:repeat(auto-fit,minmax(min(100%,380px),1fr));gap:24px 36px}
.pair>*{min-width:0}
@media (min-width:900px){.pair>figure:last-child:nth-child(odd){grid-column:1/-1;display:grid;grid-template-columns:1fr 2fr;gap:36px}.pair>figure>div{min-width:0}}
.note{color:var(--soft);font-size:.875rem;margin:4px 0 10px}
.warning{background:var(--warning);padding:10px 14px;border-radius:8px}
.score{font-size:3.25rem;font-weight:700;line-height:1.1;color:var(--accent);margin:0}
.score small{font-size:1.1rem;font-weight:600;color:var(--ink)}
.tiles{display:grid;grid-template-columns:repeat(auto-fit,minmax(min(100%,130px),1fr));gap:10px;margin:18px 0 0}
.tiles div{display:grid;align-content:space-between;padding:10px 14px;background:var(--tint);border-radius:8px;min-width:0}
.tiles dt{font-size:.8rem;color:var(--soft)}
.tiles dd{margin:0;font-size:1.3rem;font-weight:600}
.scroll{overflow-x:auto}
table{width:100%;border-collapse:collapse;font-size:.9rem;font-variant-numeric:tabular-nums}
th,td{padding:6px clamp(4px,1vw,10px);text-align:right;border-bottom:1px solid var(--rule)}
thead th{color:var(--soft);font-size:.8rem;font-weight:600;vertical-align:bottom}
tbody th{font-weight:500}
td.words,thead th+.words{padding-left:clamp(10px,2vw,20px)}
tbody th,.words{text-align:left;max-width:28em}
.marked{background:var(--tint)}
.marked>*{font-weight:700}
.count{display:block;padding:10px 4px;border-radius:6px;text-align:center;font-weight:600}
.matrix table{table-layout:fixed}
.matrix :is(td,thead th){padding:2px;border:0;text-align:center}
.matrix th:first-child{border:0;padding:2px;text-align:left;width:6.5rem}
.bar{display:inline-block;width:clamp(36px,9vw,90px);height:8px;margin-right:8px;border-radius:4px;background:var(--rule);overflow:hidden}
.bar span{display:block;height:100%;background:#3b7ddd}
ul{padding-left:20px}
.whole{white-space:nowrap}
details{margin-top:12px}
summary{cursor:pointer;color:var(--accent)}
pre{margin:0;padding:12px 14px;background:var(--tint);border-radius:8px;white-space:pre-wrap;overflow-wrap:anywhere;font-size:.875rem}
.tree,.tree ul{list-style:none;margin:0;padding:0;font-size:.9rem}
.tree ul{margin-left:10px}
.tree ul li{position:relative;padding-left:clamp(12px,3vw,24px);border-left:1px solid var(--soft)}
.tree ul li:last-child{border-color:transparent}
.tree ul li::before{content:"";position:absolute;left:-1px;width:clamp(9px,2.4vw,19px);height:15px;border:solid var(--soft);border-width:0 0 1px 1px}
.tree p{display:flex;flex-wrap:wrap;justify-content:space-between;gap:0 16px;margin:0;padding:4px}
.tree p>*{min-width:0}
.tree p:hover{background:var(--tint)}
.outcome{display:grid;grid-template-columns:auto auto minmax(6.6em,auto);align-items:center;gap:0 8px;margin-left:auto}
.outcome>*{margin:0}
.outcome .bar{width:clamp(24px,7vw,90px)}
.outcome .note{text-align:right;white-space:nowrap}
`);
