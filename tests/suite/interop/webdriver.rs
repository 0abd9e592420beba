//! Chromium and Firefox, driven by the W3C's protocol: clicks, taps and keys at places on the screen.

use std::io::{BufRead, BufReader};
use std::process::{Child, Stdio};

use itertools::Itertools;
use serde_json::{Value, json};

use crate::support::Scratch;

pub const ENTER: &str = "\u{e007}";
pub const ESCAPE: &str = "\u{e00c}";
pub const TAB: &str = "\u{e004}";
pub const END: &str = "\u{e010}";
pub const HOME: &str = "\u{e011}";
pub const LEFT: &str = "\u{e012}";
pub const UP: &str = "\u{e013}";
pub const RIGHT: &str = "\u{e014}";
pub const DOWN: &str = "\u{e015}";

/// In centimetres.
pub const A4: [f64; 2] = [21.0, 29.7];
pub const LETTER: [f64; 2] = [21.59, 27.94];

pub struct Browser<'a> {
    scratch: &'a Scratch,
    driver: Child,
    /// The address of the session.
    address: String,
    is_chromium: bool,
}

/// Runs `test` in each browser, on a freshly opened `page.html`.
pub fn in_each_browser(scratch: &Scratch, test: impl Fn(&Browser)) {
    for driver in ["chromedriver", "geckodriver"] {
        println!("through {driver}");
        let browser = Browser::start(scratch, driver);
        browser.resize(1200, 800);
        browser.open("");
        test(&browser);
    }
}

impl<'a> Browser<'a> {
    fn start(scratch: &'a Scratch, name: &str) -> Self {
        let driver = scratch.command(name, &["--port=0"]).stderr(Stdio::null()).spawn();
        let mut driver =
            driver.unwrap_or_else(|error| panic!("`{name}` is needed for this test: {error}"));
        let mut lines = BufReader::new(driver.stdout.take().unwrap()).lines().map_while(Result::ok);
        let ready =
            lines.find(|it| it.contains("successfully") || it.contains("Listening")).unwrap();
        std::thread::spawn(|| lines.count());
        let port = ready.trim_end_matches('.').rsplit([' ', ':']).next().unwrap();
        let address = format!("http://127.0.0.1:{port}/session");
        let mut browser = Self { scratch, driver, address, is_chromium: name == "chromedriver" };
        let mut flags =
            vec!["--headless", "--disable-gpu", "--disable-quic", "--disable-component-update"];
        flags.push("--blink-settings=preferredColorScheme=0");
        // Chromium refuses to start its sandbox as root.
        flags
            .extend((scratch.run_other("id", &["-u"]).answer() == "0\n").then_some("--no-sandbox"));
        let dark = json!({"layout.css.prefers-color-scheme.content-override": 0});
        let options = json!({
            "goog:chromeOptions": {"args": flags},
            "moz:firefoxOptions": {"args": ["-headless"], "prefs": dark},
        });
        let session = browser.post("", &json!({"capabilities": {"alwaysMatch": options}}));
        browser.address = format!("{}/{}", browser.address, session["sessionId"].as_str().unwrap());
        browser
    }

    fn post(&self, path: &str, body: &Value) -> Value {
        let request = minreq::post(format!("{}{path}", self.address)).with_body(body.to_string());
        let response = request.with_header("Content-Type", "application/json").send().unwrap();
        let mut answer: Value = serde_json::from_slice(response.as_bytes()).unwrap();
        assert!(answer["value"]["error"].is_null(), "{answer}: {body}");
        answer["value"].take()
    }

    /// Gives the page so many pixels. Firefox keeps a window from getting as narrow as a phone.
    pub fn resize(&self, width: i64, height: i64) {
        if self.is_chromium {
            let params =
                json!({"width": width, "height": height, "deviceScaleFactor": 1, "mobile": false});
            self.post(
                "/goog/cdp/execute",
                &json!({"cmd": "Emulation.setDeviceMetricsOverride", "params": params}),
            );
        } else {
            let bars = self.value("outerHeight - innerHeight").as_i64().unwrap();
            self.post("/window/rect", &json!({"width": width, "height": height + bars}));
        }
    }

    /// Loads the page anew, with this end to its address.
    pub fn open(&self, fragment: &str) {
        let page = format!("file://{}{fragment}", self.scratch.path("page.html").display());
        for url in ["about:blank", &page] {
            self.post("/url", &json!({"url": url}));
        }
    }

    pub fn reload(&self) {
        // The address follows the board only a few times a second.
        self.value("new Promise((done) => setTimeout(done, 150))");
        self.post("/refresh", &json!({}));
    }

    /// The value of an expression that may use `browser.js`, once the page has been drawn.
    fn value(&self, expression: &str) -> Value {
        let script =
            format!("{}\nreturn drawn().then(() => {expression});", include_str!("browser.js"));
        self.post("/execute/sync", &json!({"script": script, "args": []}))
    }

    /// Fails at the driver's own limit for a script, which is half a minute.
    pub fn wait_for(&self, condition: &str) {
        self.value(&format!("until(() => {condition})"));
    }

    /// The values of some expressions with commas between them, as text with bars between them.
    pub fn read(&self, expressions: &str) -> String {
        self.value(&format!("[{expressions}].join('|')")).as_str().unwrap().to_owned()
    }

    /// The `[x, y]` of an element's centre, or of what `square` gives, scrolled into view.
    pub fn place(&self, expression: &str) -> Value {
        self.value(&format!("placeOf({expression})"))
    }

    pub fn click(&self, expression: &str) {
        self.point("mouse", &self.place(expression));
    }

    pub fn tap(&self, place: &Value) {
        self.point("touch", place);
    }

    fn point(&self, kind: &str, place: &Value) {
        let actions = json!([
            {"type": "pointerMove", "x": place[0], "y": place[1]},
            {"type": "pointerDown", "button": 0},
            {"type": "pointerUp", "button": 0},
        ]);
        self.act(&json!({"type": "pointer", "id": kind, "parameters": {"pointerType": kind}, "actions": actions}));
    }

    /// Presses a key for each character.
    pub fn press(&self, keys: &[&str]) {
        let keys = keys.iter().flat_map(|it| it.chars()).cartesian_product(["keyDown", "keyUp"]);
        let actions = keys.map(|(key, kind)| json!({"type": kind, "value": key})).collect_vec();
        self.act(&json!({"type": "key", "id": "keys", "actions": actions}));
    }

    fn act(&self, source: &Value) {
        self.post("/actions", &json!({"actions": [source]}));
        self.value("0");
    }

    pub fn print(&self) -> Vec<String> {
        self.print_on(A4)
    }

    /// Prints to `page.pdf`, and returns the text of each sheet in the order in which it is drawn.
    pub fn print_on(&self, [width, height]: [f64; 2]) -> Vec<String> {
        let pdf = self.post("/print", &json!({"page": {"width": width, "height": height}}));
        self.scratch.write("page.base64", pdf.as_str().unwrap());
        let text = self
            .scratch
            .run_script("base64 -d page.base64 > page.pdf && pdftotext -raw page.pdf -");
        text.answer().split_terminator('\u{c}').map(str::to_owned).collect()
    }
}

impl Drop for Browser<'_> {
    fn drop(&mut self) {
        // A test that has failed already must not fail again here.
        let _ = minreq::delete(&self.address).send();
        let _ = self.driver.kill();
        let _ = self.driver.wait();
    }
}
