import pytest

from hardwon.learn.fixes.cautions import fetches_packages, is_destructive, opens_up


def lines(text):
    return [line.strip() for line in text.strip().split("\n")]


DESTRUCTIVE = [
    *lines(r"""
    git reset -q --hard
    git -C ../shop reset HEAD~2 --hard
    git clean -xdf
    git checkout HEAD -- src/app.py
    git push origin +main
    git push origin :old
    git push -uf origin cart
    git stash drop stash@{1}
    git worktree remove --force ../wt
    git restore --source=HEAD~1 --staged --worktree .
    git gc --prune=now
    find . -name '*.pyc' -print0 | xargs -0 -r rm
    find /var/log -mtime +7 -exec rm {} \;
    find . -type d -name cache -exec sh -c 'rm -r "$1"' _ {} \;
    lsof -ti:3000 | xargs kill -9
    docker ps -aq | xargs docker rm -f
    sudo -u postgres psql -c "DROP DATABASE shop"
    echo 'truncate table orders;' | mysql shop
    sqlite3 app.db 'begin; delete from jobs; commit'
    psql "$DATABASE_URL" --command="alter table a drop column b"
    mongosh shop --eval 'db.orders.deleteMany({})'
    redis-cli -n 2 FLUSHDB
    npx prisma migrate reset --force
    npx prisma db push --force-reset
    bundle exec rails db:drop db:create
    php artisan migrate:fresh --seed
    python manage.py flush --noinput
    alembic downgrade base
    supabase db reset
    terraform apply -auto-approve -destroy
    terraform state rm aws_instance.web
    kubectl --context prod -n shop delete pvc data-0
    kubectl exec -it db-0 -- sh -c 'rm -rf /data/*'
    helm -n shop uninstall cart
    docker compose -f dev.yml down -v
    docker system prune -af
    docker run --rm -v data:/d alpine rm -rf /d/pg
    aws s3 sync . s3://site --delete
    aws ec2 terminate-instances --instance-ids i-1
    gcloud sql instances delete main
    az group delete -n shop --yes
    gh api -X DELETE repos/a/b/git/refs/heads/x
    curl -sXDELETE localhost:9200/orders
    ssh deploy@web 'cd /srv && sudo rm -rf releases'
    ssh -p 2222 web docker volume rm data
    bash -lc "cd web && rm -rf node_modules"
    for d in a b; do rm -r "$d"; done
    test -d build && /bin/rm -r build || true
    python -c "import shutil; shutil.rmtree('out')"
    python3 -c "import os; os.system('rm -rf out')"
    node -e "require('fs').rmSync('dist', {recursive: true})"
    : > app.log
    cat /dev/null > app.log
    rsync -a --delete-after a/ b/
    dd if=/dev/zero of=disk.img
    frobctl reset
    frobctl cluster nodes wipe n1
    frobctl apply --destroy
    frobctl --env staging purge-queue mail
    ./scripts/reset_db.sh
    npm run db:reset
    kafka-topics.sh --bootstrap-server k:9092 --delete --topic a
    celery -A shop purge -f
    echo $(rm -v old.lock)
    Remove-Item -Recurse -Force .\node_modules
    Get-ChildItem *.tmp | ForEach-Object { Remove-Item $_ }
    cmd /c rd /s /q build
    pwsh -NoProfile -c "Stop-Process -Name node"
    cancel_order {"id": 7}
    !rm -rf /content/data
    rm -rf <folder>
    pnpm remove left-pad
    wrangler d1 execute shop --command "DROP TABLE carts"
    mysqladmin -u root drop shop
    git submodule foreach git reset --hard
    git checkout src/app.py
    mix ecto.reset
    keytool -delete -alias ldap
    echo FLUSHALL | redis-cli
    mysql -uroot -e'drop database a'
    mcp__db__run_sql {"sql": "drop table a"}
    """),
    "psql shop <<'SQL'\nselect 1;\nDROP SCHEMA public CASCADE;\nSQL",
    "ssh web <<EOF\nrm -rf /srv/cache\nEOF",
    "import shutil\nshutil.rmtree('out')",
    "python - <<EOF\nimport sqlite3\nsqlite3.connect('a').execute('drop table a')\nEOF",
]
HARMLESS = [
    *lines(r"""
    git reset --soft HEAD~1
    git reset src/app.py
    git rm -r --cached .idea
    git clean -nd
    git checkout -b remove-flags
    git checkout reset
    git push --dry-run --force
    git push -u origin delete-me
    git fetch --prune
    git commit -m "rm -rf the old cache, drop table users"
    git log --grep='reset --hard'
    git stash list
    gh pr create --title "Delete old code" --body "git reset --hard"
    echo "rm -rf /"
    echo 'DROP TABLE a' > down.sql
    grep -rn "delete from" src
    rg -- --delete docs
    man rm
    which rm
    command -v kill
    rm --help
    kill -0 1234
    find . -name '*.tmp' -print
    find . -name delete -exec cat {} +
    ls | xargs wc -l
    docker run --rm nginx
    docker compose down
    docker compose run --rm web pytest -k delete
    docker logs purge
    kubectl delete pod a --dry-run=client
    kubectl get pods -l job=cleanup
    kubectl auth can-i delete pods
    terraform plan -destroy
    rsync -avn --delete a/ b/
    aws s3 rm s3://a --recursive --dryrun
    aws s3api list-object-versions --bucket trash
    psql -c "select * from log where action = 'drop table a'"
    psql -c "update users set admin = false where id = 3"
    psql -c "create table a (b int references c on delete cascade)"
    redis-cli get flushall
    python -c "print('shutil.rmtree(x)')"
    python -c "a = [1]; a.remove(1)"
    pytest tests/test_delete.py -k reset
    python tests/test_reset.py
    npm run test:reset
    npm install rimraf
    pip install send2trash
    cargo add drop
    go test ./wipe/...
    mkdir -p trash
    cp .env.example .env
    sed -i 's/delete/remove/' a.md
    tr -d '\r' < a > b
    ssh web 'echo rm -rf x'
    frobctl list-deleted
    frobctl create reset
    frobctl help destroy
    prisma migrate dev --name drop_users
    systemctl reset-failed
    Remove-Item build -WhatIf
    Write-Output "Remove-Item a"
    get_order {"note": "delete it"}
    code reset.ts
    git checkout -b cart origin/main
    git checkout v1.2
    Get-Help Remove-Item
    curl -X GET localhost/delete
    git -C shop checkout cart
    python tests/runtests.py delete_regress
    """),
    "cat > clean.sh <<'EOF'\nrm -rf build\nEOF",
    "# edit a.sh: replace `x` with\n# `rm -rf y`",
]


@pytest.mark.parametrize("step", DESTRUCTIVE)
def test_a_step_that_destroys_is_marked(step):
    assert is_destructive(step)


@pytest.mark.parametrize("step", HARMLESS)
def test_a_step_that_only_sounds_so_is_not(step):
    assert not is_destructive(step)


@pytest.mark.parametrize(
    "step",
    lines(r"""
    sudo chown -R me:me /srv/app
    find /srv -type d -exec chmod g+w {} +
    setfacl -m u:ci:rx /home/me
    git config --global --add safe.directory /srv/app
    psql -c 'GRANT ALL ON SCHEMA public TO app'
    direnv allow /srv/app
    mise trust /srv/app/mise.toml
    frobctl folders share /home/me
    scp -r /home/me/keys web:/tmp
    curl -T report.pdf https://files.example.com
    aws s3 cp /home/me/a s3://b/a
    sudo usermod -aG docker me
    icacls C:\data /grant Users:F
    docker run -v /home/me:/data app
    """),
)
def test_a_step_that_opens_something_up_is_marked(step):
    assert opens_up(step)


@pytest.mark.parametrize(
    "step",
    lines("""
    ls -l /srv/app
    echo chmod 777 a
    git config user.name trust
    git commit -m "allow empty carts"
    psql -c "select 'grant all'"
    aws s3 cp s3://b/a .
    scp web:/tmp/a .
    mkdir share
    """),
)
def test_a_step_that_opens_nothing_is_not(step):
    assert not opens_up(step)


@pytest.mark.parametrize(
    ("step", "names"),
    [
        ("pip install -v rich", ["rich"]),
        ("python -m pip install -U 'rich[jupyter]>=13' -r dev.txt zope.interface", ["rich", "zope.interface"]),
        ("npx -y cowsay@1 hello", ["cowsay"]),
        ("yes | npx create-shop", ["create-shop"]),
        ("npx -p typescript tsc", ["typescript"]),
        ("sudo npm i -g @scope/tool@2", ["@scope/tool"]),
        ("bun x oxlint src", ["oxlint"]),
        ("uvx ruff check", ["ruff"]),
        ("uv run --with rich python a.py", ["rich"]),
        ("pixi add numpy", ["numpy"]),
        ("go install golang.org/x/tools/cmd/stringer@latest", ["golang.org/x/tools/cmd/stringer"]),
        ("cargo install --version 1.2 just", ["just"]),
        ("gem install rails -v 7.1", ["rails"]),
        ("docker run --rm -p 80:80 --name web nginx:1.27 nginx -g x", ["nginx"]),
        ("apt-get update && apt-get install -y jq", ["jq"]),
        ("docker compose exec web sh -c 'pip install six'", ["six"]),
        ("frobpm add widget", ["widget"]),
        ("Install-Module Pester -Scope CurrentUser", ["Pester"]),
        ("pip install -e .", []),
        ("pip install --dry-run rich", []),
        ("npm ci", []),
        ("go run ./cmd/app", []),
        ("go run main.go", []),
        ("git add src", []),
        ("make install", []),
        ("echo pip install rich", []),
    ],
)
def test_the_packages_that_a_step_fetches_are_named(step, names):
    assert fetches_packages(step) == names
