;;;; What only a driver in Lisp can do. The last line that this prints is the count of failed checks.

(defvar *failed* 0)

(defmacro check (expected form)
  `(let ((found ,form))
     (unless (equal ',expected found)
       (incf *failed*)
       (format t "~&~s gave ~s, and not ~s~%" ',form found ',expected))))

(defmacro check-error (text form)
  `(check t (handler-case (progn ,form "no error")
              (error (fault) (or (and (search ,text (princ-to-string fault)) t) (princ-to-string fault))))))

(defmacro with-new-model ((&rest body) &body forms)
  `(progn (clear-all)
          (define-model m (sgp :v nil :esc t :lf 0.1) (chunk-type fact key item) ,@body)
          ,@forms))

;;; A model's own Lisp

(defvar *size* 3)
(defvar *seen* '())
(defun twice (x) (* 2 x))

(with-new-model ((dotimes (i *size*) (add-dm-fct `((key ,i item ,(twice i)))))
                 (p ask ?retrieval> state free buffer empty ==> +retrieval> key 2)
                 (p hear =retrieval> item =i !bind! =j (twice =i)
                  ==> !eval! (push (list =j '(=i) `(,=i) 1d0) *seen*) !stop!))
  (check (0.2 t) (multiple-value-bind (time events break) (run 1) (and events (list time break))))
  (check ((8 (4) (4) 1d0)) *seen*)
  (setf *size* 5)
  (reset)
  (check 5 (length (no-output (dm)))))

(with-new-model ((p split ?goal> buffer empty !mv-bind! (=whole =part) (floor 7 2) ==> +goal> key =whole item =part))
  (run 1)
  (check (3 1) (list (buffer-slot-value 'goal 'key) (buffer-slot-value 'goal 'item))))

;;; A reset may pass over the forms that are written out, but over no others

(defvar *noise* 0.1)
(defvar *builds* 0)

(with-new-model ((add-dm (one key 1)) (sgp-fct (list :ans *noise*)) (incf *builds*) (add-dm (two key 2)))
  (dotimes (i 4) (setf *noise* (+ i 1.0)) (reset))
  (check ((4.0) 5 2) (list (no-output (sgp :ans)) *builds* (length (no-output (dm))))))

(defvar *trace* (make-string-output-stream))

(clear-all)
(define-model-fct 'm `((sgp :v ,*trace*) (p go ?goal> buffer empty ==> !stop!)))
(dotimes (i 4) (reset))
(run 1)
(check t (and (search "PRODUCTION-FIRED GO" (get-output-stream-string *trace*)) t))

(with-new-model ((p tell ?goal> buffer empty ==> !eval! ("note" (defined-later 2)) !stop!))
  (add-act-r-command "note" (lambda (given) (setf *seen* given)))
  (dotimes (i 3) (reset))
  (setf (fdefinition 'defined-later) #'twice)
  (reset)
  (run 1)
  (check 4 *seen*))

(with-new-model ((add-dm (one key blue)))
  (dotimes (i 4)
    (reset)
    (check blue (chunk-slot-value one key))
    (chunk-p #:blue)))

;;; As in ACT-R, a function that a model names too early is refused until the next reset

(with-new-model ((schedule-event 0.5 'too-late))
  (setf (fdefinition 'too-late) (constantly nil))
  (check 0.0 (run 1))
  (reset)
  (check 0.5 (run 1)))

;;; Values come back as they went

(with-new-model ()
  (flet ((through (value) (chunk-slot-value-fct (first (define-chunks-fct `((key ,value)))) 'key)))
    (check nil (loop with state = (sb-ext:seed-random-state 1)
                     repeat 3000
                     for number = (* (- (random 2.0 state) 1) (expt 10.0 (- (random 70 state) 35)))
                     for time = (/ (random 2000000 state) 1000.0)
                     append (remove-if (lambda (each) (eql each (through each))) (list number time))))
    (dolist (value (list 0 -7 0.0 12.0 1e7 most-positive-single-float least-positive-normalized-single-float
                         137438953472 "" (make-string 3000 :initial-element #\GREEK_SMALL_LETTER_LAMDA)
                         '|odd (name)| '|12| '- '-x 'nile 'tea '|ÉTÉ| (loop for i below 999 collect i)))
      (check t (equal value (through value))))))

(defstruct trial)

(with-new-model ()
  (let ((trial (make-trial)) (items (list 1/3 0.1d0)) (given nil))
    (schedule-event 1 (lambda (&rest arguments) (setf given arguments)) :params (list trial items))
    (run 2)
    (check t (and (eq (first given) trial) (eq (second given) items)))
    (dolist (value (list trial "é \"q\" \\" '(a (b . 2) "c") :key 1234567890123456 -1.5e-7))
      (check t (equal value (chunk-slot-value-fct (first (define-chunks-fct `((key ,value)))) 'key))))))

(defpackage :library (:use) (:export :tick))
(defun library:tick () (values (setf *seen* :ticked) 2))

(with-new-model ()
  (let ((name (intern "item1")))
    (add-dm-fct `((,name key library::word)))
    (check t (eq name (first (no-output (dm)))))
    (check library::word (chunk-slot-value-fct name 'key)))
  (add-act-r-command "tick" 'library:tick)
  (schedule-event 20000.001d0 'library:tick)
  (define-chunks tick)
  (run 30000)
  (check (:ticked 20000001) (list *seen* (mp-time-ms)))
  (check (t :ticked 2) (multiple-value-list (evaluate-act-r-command "tick"))))

(with-new-model ((sgp :epl t) (goal-focus (key x item "hi"))
                 (p one =goal> key x ==> =goal> key y)
                 (p two =goal> key y ==> =goal> key z)
                 (p three =goal> key z item =w ==> !eval! (mod-focus key =w)))
  (run 1)
  (check "hi" (buffer-slot-value 'goal 'key))
  (check (one two three production0) (no-output (pp))))

;;; Hooks are functions of any kind, and arithmetic in the library traps nothing

(with-new-model ((sgp :bll 0.5 :ol nil) (add-dm (one key 1)) (p ask ?retrieval> state free buffer empty ==> +retrieval> key 1))
  (let ((request nil) (events '()))
    (sgp-fct (list :bl-hook (constantly 2) :retrieval-request-hook (lambda (spec) (setf request (chunk-spec-slot-spec spec)))))
    (add-post-event-hook (lambda (event) (push (evt-details event) events)))
    (check 0.064 (values (run 1)))
    (check ((= key 1)) request)
    (check ("PRODUCTION-FIRED ASK") (remove "PRODUCTION-FIRED" events :test-not #'search))
    (sgp :bl-hook nil)
    (check t (minusp (first (set-base-levels (one 0)))))))

;;; Errors are Lisp's own, and nothing unwinds through the library

(with-new-model ()
  (schedule-event 0.1 (lambda () (/ 1.0 (- (mp-time) 0.1))))
  (check :caught (handler-case (run 1) (division-by-zero () :caught)))
  (check-error "reset the simulation" (run 1))
  (reset)
  (schedule-event 0.1 (lambda () (throw 'out nil)))
  (check-error "left by a jump" (catch 'out (run 1)))
  (reset)
  (schedule-event 0.1 'reset)
  (check-error "cannot be called during a run" (run 1))
  (reset)
  (check 1.0 (values (run-full-time 1))))

(with-new-model ((p spin ==>))
  (check :interrupted (handler-case (sb-ext:with-timeout 0.1 (run 1e11)) (sb-ext:timeout () :interrupted)))
  (check t (reset)))

;;; The trace may go to a stream

(with-new-model ((p once ?goal> buffer empty ==> +goal> key 1))
  (check t (and (search "PRODUCTION-FIRED ONCE" (with-output-to-string (trace) (sgp-fct (list :v trace)) (run 1))) t)))

;;; Parameters of one's own on chunks

(extend-chunks valence :default-value 0)

(with-new-model ((add-dm (one key 1)))
  (check 2 (progn (incf (chunk-valence 'one) 2) (chunk-valence 'one)))
  (reset)
  (check 0 (chunk-valence 'one)))

;;; What cogspan lacks

(check-error "several models at once" (define-model second))
(check-error "modules written in Lisp" (define-module mine nil nil))
(check-error "ACT-R 6's device methods" (defmethod device-handle-keypress ((device list) key) key))
(check-error "ACT-R 6's device methods" (proc-display))

(format t "~&~d failed~%" *failed*)
