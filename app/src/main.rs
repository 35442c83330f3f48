fn main() {
    docent_app::start();
}
